// Loaded with --import. FAULT says what goes wrong, and FAULT_AT at which change to the disk.
import fs from "node:fs";

const { FAULT, FAULT_AT } = process.env;
const { writeFileSync } = fs;
let count = 0;

function fail(code, syscall, path) {
  throw Object.assign(new Error(code), { code, syscall, path });
}

function intercept(name, fault) {
  const original = fs[name];
  fs[name] = (...args) => {
    if (++count === Number(FAULT_AT)) fault(...args);
    return original(...args);
  };
}

function afterHalf(fault) {
  return (file, data) => {
    writeFileSync(file, data.slice(0, data.length >> 1));
    fault();
  };
}

if (FAULT === "kill") {
  const die = () => process.kill(process.pid, "SIGKILL");
  intercept("writeFileSync", afterHalf(die));
  for (const name of ["renameSync", "unlinkSync", "rmdirSync"]) intercept(name, die);
}
if (FAULT === "full")
  intercept(
    "writeFileSync",
    afterHalf(() => fail("ENOSPC", "write")),
  );
// Root may write anywhere, so a real read-only folder would stop only an ordinary user.
if (FAULT === "read-only")
  fs.accessSync = (path) => path.includes(FAULT_AT) && fail("EACCES", "access", path);
if (FAULT === "windows") Object.defineProperty(process, "platform", { value: "win32" });
