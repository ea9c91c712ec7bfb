// The least that each job could cost in single-threaded Node. Usage: floor.js read|stat|write DIRECTORY [OUTPUT]
import { execFileSync } from 'node:child_process';
import { lstatSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';

const [floor, directory, output] = process.argv.slice(2) as [string, string, string | undefined];

const listed = () =>
  execFileSync('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: directory,
    encoding: 'utf8',
    maxBuffer: Infinity,
  })
    .split('\0')
    .slice(0, -1)
    .map((path) => `${directory}/${path}`);

if (floor === 'read') {
  const { h64Raw } = await (await import('xxhash-wasm')).default();
  for (const file of listed()) h64Raw(readFileSync(file));
} else if (floor === 'stat') {
  for (const file of listed()) lstatSync(file);
  for (const folder of output ? [`${output}/answers`, `${output}/packs`] : []) {
    for (const name of readdirSync(folder)) lstatSync(`${folder}/${name}`);
  }
} else {
  // Standard input holds the sizes of the batch's files and one real output, so that the floor pays for no reading.
  const { sizes, sample } = JSON.parse(readFileSync(0, 'utf8')) as { sizes: number[]; sample: string };
  const bytes = Buffer.alloc(
    sizes.reduce((largest, size) => Math.max(largest, size)),
    sample,
  );
  mkdirSync(directory);
  for (const [number, size] of sizes.entries()) {
    writeFileSync(`${directory}/next`, bytes.subarray(0, size));
    renameSync(`${directory}/next`, `${directory}/${number}`);
  }
}
