import { defineConfig } from "vitest/config";

// Many tests start real processes, on machines that may be busy.
const timeouts = { testTimeout: 300_000, hookTimeout: 300_000 };

// These need more than Node and git, so `npm test` leaves them out. Each is a folder of test/.
const SUITES = ["package", "clients", "browser"];

export default defineConfig({
  test: {
    // Tests mostly wait for the processes that they start, so no core is kept free.
    maxWorkers: "100%",
    globalSetup: "test/support/build.ts",
    projects: [
      {
        test: {
          ...timeouts,
          name: "unit",
          include: ["test/**/*.test.ts"],
          exclude: SUITES.map((name) => `test/${name}/**`),
        },
      },
      ...SUITES.map((name) => ({ test: { ...timeouts, name, include: [`test/${name}/**/*.test.ts`] } })),
    ],
  },
});
