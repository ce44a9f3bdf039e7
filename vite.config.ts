import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import relay from 'vite-plugin-relay';
import { apiPages } from './scripts/lib/api-pages.ts';
import { precompress } from './scripts/lib/precompress.ts';

const inCheckout = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const server = process.env.REDOUBT_URL ?? 'http://127.0.0.1:8080';

/**
 * Left alone, every set of modules that some pages share is a file, and one page takes 240 requests.
 * Each of these also takes what its modules import, unless an earlier one has it.
 */
const CHUNKS = [
  { name: 'react', test: /node_modules\/(react|react-dom|react-is)\// },
  // The sign-in page imports it only for the `graphql` tag, which is compiled away.
  { name: 'relay', test: /node_modules\/(react-relay|relay-runtime)\// },
  { name: 'sign-in', test: /client\/(app\/App|features\/people\/sessions\/SignInPage)\.tsx/ },
  { name: 'icons', test: /lucide-react/ },
  { name: 'shell', test: /client\/app\/shell\/(AppShell|ProjectLayout)\.tsx/ },
  { name: 'markdown', test: /client\/ui\/markdown\/Markdown\.tsx/ },
  { name: 'kit', test: /client\/(ui|relay|app|base)\/|@chakra-ui/, minShareCount: 3 },
];

export default defineConfig({
  root: inCheckout('client'),
  cacheDir: inCheckout('.cache/vite'),
  plugins: [react(), relay, apiPages(), precompress()],
  build: {
    outDir: inCheckout('dist/client'),
    emptyOutDir: true,
    reportCompressedSize: false,
    // Fonts stay files, so the content security policy need not allow data: addresses.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1000,
    rolldownOptions: {
      output: {
        codeSplitting: { groups: CHUNKS },
      },
      treeshake: {
        // Chakra builds its whole default theme in an unmarked call, which would keep every recipe.
        manualPureFunctions: ['defineConfig'],
        // The `graphql` tag is compiled away, and its leftover import must not load Relay.
        moduleSideEffects: [{ test: /node_modules\/react-relay\//, sideEffects: false }],
      },
    },
  },
  server: {
    // The Host header is kept, because the server compares it with Origin.
    proxy: {
      '^/api/': { target: server, ws: true },
      '/graphql': { target: server, ws: true },
      '^/mcp$': { target: server },
    },
  },
});
