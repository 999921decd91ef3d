// The addon is copied beside stand-ins for its worker: shell scripts that do not start, or that lie.
import { chmodSync, cpSync, readFileSync, rmSync } from "node:fs";
import t from "tap";
import { root } from "../../scripts/programs.js";
import { onePage } from "./engines.js";
import { runHost } from "./run-host.js";

async function withWorker(t, script?: string, mode = 0o755) {
  const cwd = t.testdir({ "one.pdf": onePage, build: { Release: { "pdf-pincer-worker": `#!/bin/bash\n${script}` } } });
  const release = `${cwd}/build/Release`;
  cpSync(`${root}build/Release`, release, {
    recursive: true,
    filter: (path) => !/worker$|pdfium/.test(path.slice(root.length)),
  });
  chmodSync(`${release}/pdf-pincer-worker`, mode);
  if (script === undefined) rmSync(`${release}/pdf-pincer-worker`);
  const { outcomes } = await runHost(t, "extract-twice", { cwd, env: { PDF_PINCER_PREBUILD: cwd } });
  return { outcomes, starts: () => readFileSync(`${release}/pdf-pincer-worker.starts`).length };
}

/** A command that sends a ReplyHeader of native/protocol/messages.h. */
function send({ serial = 0n, dataBytes = 0n, textBytes = 0n, status = 0, pageCount = 1 }, length = 40) {
  const reply = Buffer.alloc(40);
  reply.set(new Uint8Array(new BigUint64Array([serial, dataBytes, textBytes]).buffer));
  reply.writeUInt32LE(status, 24);
  reply.writeInt32LE(pageCount, 28);
  const encoded = reply.subarray(0, length).toString("base64");
  return `echo ${encoded} | /usr/bin/base64 -d >&3`;
}

const failures = [
  { name: "is missing", reason: "No such file" },
  { name: "is not executable", script: "", mode: 0o644, reason: "Permission denied" },
  { name: "exits at once", script: "exit 127", reason: "it exited with code 127" },
  { name: "exits when it is given work", script: `${send({})}; read -n 1 <&3; exit 3`, reason: "code 3" },
];

for (const { name, script, mode, reason } of failures) {
  t.test(`a worker that ${name} gives a clear error`, async (t) => {
    const { outcomes, starts } = await withWorker(t, script && `echo >> "$0.starts"; ${script}`, mode);
    const message = new RegExp(`could not start: .*${reason}.*pdf-pincer-worker`);
    t.match(outcomes, Array(2).fill({ code: "crashed", message }));
    if (script) t.ok(starts() <= 12, "after a few attempts");
  });
}

const lies = {
  "more text than the limit": send({ serial: 1n, textBytes: 2n ** 23n + 1n }),
  "lengths that wrap around": send({ serial: 1n, dataBytes: 2n ** 64n - 1n, textBytes: 2n }),
  "pixels that nobody asked for": send({ serial: 1n, dataBytes: 2n ** 29n }),
  "a status that only the pool may give": send({ serial: 1n, status: 12 }),
  "another request's serial": send({ serial: 7n }),
  "half a message": send({ serial: 1n }, 20),
  "text that is not JSON": send({ serial: 1n, textBytes: 10n }),
};

for (const [name, lie] of Object.entries(lies)) {
  t.test(`a reply with ${name} fails its call, and no more`, async (t) => {
    const claimTask = String.raw`printf '\001' >&4`;
    const { outcomes } = await withWorker(t, `${claimTask}; ${send({})}; read -n 1 <&3; ${lie}; read -t 1 -N 999 <&3`);
    t.match(outcomes, Array(2).fill({ code: "crashed", message: "crashed its worker" }));
  });
}
