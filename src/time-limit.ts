import vm from "node:vm";

// A script's time-out is the only way to interrupt synchronous code without a worker.
const script = new vm.Script("work()");
let context: vm.Context | undefined;

/** The result of `work`, unless it takes too long: then it is cut off, and `failure` is thrown. */
export function withinSeconds<Result>(seconds: number, work: () => Result, failure: () => Error): Result {
  context ??= vm.createContext({});
  context.work = work;
  try {
    return script.runInContext(context, { timeout: seconds * 1000 });
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? failure() : error;
  }
}
