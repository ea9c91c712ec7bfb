-- The index's one definition. The tables are private and change with FORMAT in src/store/index-file.ts; the views at
-- the end are for people and keep their columns. Nothing here holds an absolute path or a credential.
-- Row ids depend on the order of past edits, so no result may depend on them.

-- What the rows depend on and what they were built with: the program, the layout, the settings and the git state.
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- Every listed file, indexed or not, so that a refresh can tell what changed and `explain` why a file is absent.
CREATE TABLE files (
  path TEXT PRIMARY KEY,
  stamp INTEGER NOT NULL, -- a digest of size, times and inode; 0 means "read me again"
  hash TEXT,              -- XXH64 of the bytes on disk; NULL when the file was not opened
  left_out TEXT           -- why it has no objects
) WITHOUT ROWID;

-- One row per indexed thing. Ids are small and reused, because they index the derived arrays.
CREATE TABLE objects (
  id INTEGER PRIMARY KEY,
  uri TEXT NOT NULL,
  kind TEXT NOT NULL,
  title TEXT NOT NULL,
  path TEXT NOT NULL,
  line INTEGER NOT NULL,
  status TEXT,
  open INTEGER NOT NULL,
  hash TEXT NOT NULL,     -- XXH64 of its text
  facts TEXT              -- JSON
);
CREATE INDEX objects_by_uri ON objects (uri);
CREATE INDEX objects_by_path ON objects (path);

-- The text that packs show. SQLite cannot see damage inside a blob, hence the CRC-32 here and below.
CREATE TABLE texts (
  object INTEGER PRIMARY KEY,
  checksum INTEGER NOT NULL,
  -- JSON: those of a source file (see src/store/definitions.ts). They are here, and no table, because a request pays
  -- for each row that it fetches and needs both only for what it prints.
  definitions TEXT,
  data BLOB NOT NULL
);

-- The parts of a large text, and which of them hold each word and identifier (see src/model/part-index.ts).
CREATE TABLE part_indexes (object INTEGER PRIMARY KEY, checksum INTEGER NOT NULL, data BLOB NOT NULL);

-- The text of an issue or a milestone without its metadata fields. It is the default intent.
CREATE TABLE prose (object INTEGER PRIMARY KEY, body TEXT NOT NULL);

-- The names of each object. All spellings that could resolve to it share a key (see src/model/names.ts).
CREATE TABLE names (
  key TEXT NOT NULL,
  object INTEGER NOT NULL,
  name TEXT NOT NULL,
  by_number INTEGER NOT NULL,
  PRIMARY KEY (key, object, name)
) WITHOUT ROWID;
CREATE INDEX names_by_object ON names (object);

-- Every declared reference. It is an edge while it has a target and unresolved while it has a problem; with neither,
-- it names a directory or a file that was left out. `key` finds the references to try again when a target comes or goes.
CREATE TABLE refs (
  id INTEGER PRIMARY KEY,
  source INTEGER NOT NULL,
  edge TEXT NOT NULL,
  reversed INTEGER NOT NULL, -- declared from the far end, as `superseded_by` is
  field TEXT NOT NULL,
  line INTEGER NOT NULL,
  text TEXT NOT NULL,        -- as written
  lookup TEXT NOT NULL,      -- JSON: how to find the target
  key TEXT NOT NULL,
  severity TEXT NOT NULL,    -- of its being unresolved
  target INTEGER,
  problem TEXT
);
CREATE INDEX refs_by_source ON refs (source);
CREATE INDEX refs_by_key ON refs (key);
CREATE INDEX refs_by_target ON refs (target);

-- The paths that an object works on, governs or changed. They are patterns, so they cannot be edges.
CREATE TABLE areas (
  object INTEGER NOT NULL,
  role TEXT NOT NULL,
  pattern TEXT NOT NULL,
  PRIMARY KEY (object, role, pattern)
) WITHOUT ROWID;
CREATE INDEX areas_by_role ON areas (role);

-- What went wrong while reading one file. Problems between files are derived from `refs` and `objects`.
CREATE TABLE file_diagnostics (
  path TEXT NOT NULL,
  line INTEGER NOT NULL,
  severity TEXT NOT NULL,
  code TEXT NOT NULL,
  message TEXT NOT NULL
);
CREATE INDEX file_diagnostics_by_path ON file_diagnostics (path);

-- The word index, in buckets so that an edit rewrites, and a request loads, only a few (see src/store/postings.ts).
CREATE TABLE postings (bucket INTEGER PRIMARY KEY, checksum INTEGER NOT NULL, data BLOB NOT NULL);

-- The objects' columns, and typed arrays derived from the rows above. They load hundreds of times faster than rows do.
CREATE TABLE arrays (name TEXT PRIMARY KEY, checksum INTEGER NOT NULL, data BLOB NOT NULL);

-- The window of git history, newest first. A commit that says nothing has no number, and is kept so as not to be read again.
CREATE TABLE commits (
  position INTEGER PRIMARY KEY,
  number INTEGER UNIQUE,
  hash TEXT NOT NULL,
  message TEXT NOT NULL,
  paths TEXT NOT NULL -- JSON
);

-- Exact token counts by text hash. A cache: it is outside the fingerprint and changes no answer.
CREATE TABLE token_counts (
  hash TEXT NOT NULL,
  tokenizer TEXT NOT NULL,
  tokens INTEGER NOT NULL,
  PRIMARY KEY (hash, tokenizer)
) WITHOUT ROWID;

CREATE VIEW edges AS
  SELECT DISTINCT iif(reversed, far.uri, near.uri) AS source, edge, iif(reversed, near.uri, far.uri) AS target
  FROM refs JOIN objects near ON near.id = refs.source JOIN objects far ON far.id = refs.target;

CREATE VIEW dependencies AS
  SELECT DISTINCT near.uri AS dependent, near.title AS dependent_title,
    far.uri AS dependency, far.title AS dependency_title, far.status AS dependency_status
  FROM refs JOIN objects near ON near.id = refs.source JOIN objects far ON far.id = refs.target
  WHERE edge = 'depends_on';

CREATE VIEW unresolved AS
  SELECT uri AS source, path, refs.line, field, text AS reference, problem
  FROM refs JOIN objects ON objects.id = refs.source
  WHERE target IS NULL AND problem IS NOT NULL;

CREATE VIEW symbols AS
  SELECT json_extract(value, '$[0]') AS name, json_extract(value, '$[1]') AS kind, objects.path,
    json_extract(value, '$[3]') AS first_line, json_extract(value, '$[4]') AS last_line,
    json_extract(value, '$[2]') AS parent
  FROM texts JOIN objects ON objects.id = texts.object, json_each(definitions);
