import { execFileSync, spawnSync } from "node:child_process";

const system = process.env.TRIAL_SYSTEM;

const numbersIn = (output: Buffer) => (`${output}`.match(/\d+/g) ?? []).map(Number);

/** Wine has no PowerShell, and its wmic gives one column at a time, oldest process first. */
const wineColumn = (name: string) =>
  execFileSync("wmic", ["process", "get", name], { encoding: "utf16le" })
    .split("\n")
    .map((line) => line.trim());

export function workersOf(parent: number): number[] {
  if (system === "posix") return numbersIn(spawnSync("pgrep", ["-P", `${parent}`, "-f", "pdf-pincer-worker"]).stdout);
  const name = "pdf-pincer-worker.exe";
  if (system === "wine") {
    const [names, parents] = [wineColumn("Name"), wineColumn("ParentProcessId")];
    return wineColumn("ProcessId")
      .filter((_, row) => names[row] === name && parents[row] === `${parent}`)
      .map(Number);
  }
  const query = `Get-CimInstance Win32_Process -Filter "ParentProcessId=${parent} and Name='${name}'"`;
  return numbersIn(execFileSync("powershell", ["-Command", `(${query}).ProcessId`]));
}

export function isRunning(id: number): boolean {
  // An orphan that has ended stays listed until the system collects it.
  if (system === "posix")
    return new RegExp(`^ *${id} +[^Z ]`, "m").test(`${execFileSync("ps", ["-A", "-o", "pid,stat"])}`);
  try {
    return process.kill(id, 0);
  } catch {
    return false;
  }
}
