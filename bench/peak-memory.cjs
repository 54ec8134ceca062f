// Preloaded for one untimed run of each command.
process.on("exit", () => {
  require("node:fs").appendFileSync(process.env.PEAK_MEMORY_FILE, `${process.resourceUsage().maxRSS}\n`);
});
