const [command, subcommand, host] = process.argv.slice(2);

// The stop hook runs at the end of every turn of every agent, so it does not wait for commander to load.
if (command === "goal" && subcommand === "hook" && !host?.startsWith("-"))
  await (await import("./stop-hook.js")).runStopHook(host);
else await (await import("./run-program.js")).runProgram();
