import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.js'],
    setupFiles: ['test/support/setup.js'],
    // Many tests start real processes. Speed is asserted in bench/, so this only catches a hang.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // The built package is tested as Node runs it, workers and all.
    server: { deps: { external: [/\/dist\//] } },
  },
});
