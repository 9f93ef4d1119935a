import { defineConfig } from "@playwright/test";
import { launchOptions } from "./support/browser.mjs";

// The time limits only end a test that hangs. Speed is measured by the benchmark.
export default defineConfig({
  globalSetup: "./support/setup.mjs",
  testMatch: "*.spec.mjs",
  outputDir: "../test-results",
  workers: 1,
  timeout: 240_000,
  expect: { timeout: 45_000 },
  reporter: "list",
  use: { launchOptions, viewport: { width: 1440, height: 900 }, actionTimeout: 45_000 },
});
