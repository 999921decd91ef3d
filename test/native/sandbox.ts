import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { root, withoutLoaders } from "../../scripts/programs.js";
import { runProgram } from "../cli/run-program.js";
import { engineFor, stillWorks, stuckPdf } from "../containment/engines.js";
import { programPath, runHost } from "../containment/run-host.js";
import { mark } from "../support/documents.js";
import { readProc, until } from "../support/worker-processes.js";

const probe = `${root}build/test/sandbox-probe`;

/** Sets up files, sockets and a process for the probe to try, and returns what it managed. */
async function attempts(t, mode, under: string[] = []) {
  // Not a test directory, whose path may be too long for a socket.
  const folder = mkdtempSync(`${tmpdir()}/pincer-`);
  mkdirSync(`${folder}/fonts`);
  for (const file of ["secret", "fonts/font"]) writeFileSync(`${folder}/${file}`, "content");
  const servers = [createServer().listen(0, "127.0.0.1"), createServer().listen(`${folder}/socket`)];
  await Promise.all(servers.map((server) => once(server, "listening")));
  for (const server of servers) server.on("connection", (socket) => socket.destroy());
  const bystander = spawn("sleep", ["60"]);
  t.teardown(() => {
    bystander.kill();
    for (const server of servers) server.close();
    rmSync(folder, { recursive: true });
  });

  const [command, ...args] = [...under, probe, "try", mode, folder, `${servers[0].address().port}`, `${bystander.pid}`];
  const lines = (await runProgram(command, args)).stdout.trim().split("\n");
  const named = (ending) => lines.filter((line) => line.endsWith(ending)).map((line) => line.slice(0, -2));
  t.equal(lines.length, 23, "every attempt was made");
  return { worked: named("=1"), refused: named("=0") };
}

/** Needs the probe to be built. */
export function testSandbox(t) {
  t.test("outside the sandbox every attempt works", async (t) => {
    t.strictSame((await attempts(t, "free")).refused, ["sandboxed"]);
  });

  t.test("inside it, only fonts can be read", async (t) => {
    t.strictSame((await attempts(t, "sandboxed")).worked, ["sandboxed", "read a font", "list the fonts"]);
    const engine = await engineFor(t);
    await stillWorks(t, engine);
    t.equal(engine.stats().sandboxed, true);
  });

  t.test("without Landlock, files can be read and no more", async (t) => {
    const { worked } = await attempts(t, "sandboxed", [probe, "without", "landlock"]);
    t.ok(worked.includes("read a file"));
    t.strictSame(
      worked.filter((attempt) => !/^(read|list) /.test(attempt)),
      [],
    );
  });

  t.test("without seccomp, files are still guarded", async (t) => {
    const { refused } = await attempts(t, "sandboxed", [probe, "without", "seccomp"]);
    for (const attempt of ["sandboxed", "read a file", "write a file", "create a file", "delete a file"]) {
      t.ok(refused.includes(attempt), attempt);
    }
  });

  for (const mechanism of ["landlock", "seccomp"]) {
    t.test(`without ${mechanism} the engine runs, and says so`, async (t) => {
      const report = await runHost(t, "extract-twice", { under: [probe, "without", mechanism] });
      t.match(report.outcomes, [{ text: mark(1) }, { text: mark(1) }]);
      t.equal(report.sandboxed, false);
    });
  }

  t.test("a worker has nothing of its host's, and ends with it even when stuck", async (t) => {
    const cwd = t.testdir({ "stuck.pdf": stuckPdf, secret: "" });
    // Node closes its first sixteen descriptors on exec by itself, so the host gets one well past those.
    const stdio = ["ignore", "pipe", "inherit", ...Array(37).fill("ignore"), openSync(`${cwd}/secret`, "r")];
    const host = spawn(...withoutLoaders(process.execPath, [programPath("stuck-host")]), { cwd, stdio });
    t.teardown(() => host.kill("SIGKILL"));
    const worker = `${(await once(host.stdout, "data"))[0]}`;
    const state = () => /^State:\s*(\S)/m.exec(readProc(`${worker}/status`))?.[1];
    await until(() => Number(readProc(`${worker}/stat`).split(" ")[13]) > 5);

    t.match(readlinkSync(`/proc/${host.pid}/fd/40`), /secret$/, "the host holds a descriptor");
    const held = readdirSync(`/proc/${worker}/fd`).map((fd) => readlinkSync(`/proc/${worker}/fd/${fd}`).split(":")[0]);
    t.strictSame(held, ["/dev/null", "/dev/null", "/dev/null", "socket"]);
    t.equal(readFileSync(`/proc/${worker}/environ`, "utf8"), "");
    t.match(readProc(`${worker}/status`), /^NoNewPrivs:\s*1\nSeccomp:\s*2$/m);

    host.kill("SIGKILL");
    // An orphan that has died stays listed until the system collects it.
    await until(() => [undefined, "Z"].includes(state()));
  });
}
