// Preloaded into a measured process. Reports its peak resident memory, in KiB, on descriptor 3.
import fs = require('node:fs');
import threads = require('node:worker_threads');

if (threads.isMainThread) process.on('exit', () => fs.writeSync(3, String(process.resourceUsage().maxRSS)));
