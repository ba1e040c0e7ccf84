import { defineConfig } from "vite";

export default defineConfig({
  // The built page works from any folder of any static host.
  base: "./",
  // The worker loads the readers of files only when a file is opened.
  worker: { format: "es" },
  build: { chunkSizeWarningLimit: 1500 },
  preview: { host: "127.0.0.1" },
});
