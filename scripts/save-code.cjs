// Preloaded by cache-code.js.
const { compiled } = require('../dist/chunks/launch.cjs');

process.on('exit', () => {
  for (const chunk of compiled) chunk.saveCache();
});
