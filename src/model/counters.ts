export interface Counters {
  files_seen: number;
  files_read: number;
  files_hashed: number;
  files_parsed: number;
  max_reads_per_file: number;
  git_calls: number;
  requests_compiled: number;
}

export function newCounters(): Counters {
  return {
    files_seen: 0,
    files_read: 0,
    files_hashed: 0,
    files_parsed: 0,
    max_reads_per_file: 0,
    git_calls: 0,
    requests_compiled: 0,
  };
}
