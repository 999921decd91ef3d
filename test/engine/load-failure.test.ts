import t from "tap";
import { explainLoadFailure } from "../../lib/engine/runtime/load-failure.js";

t.test("a platform that has a build is told what that needs", async (t) => {
  t.match(explainLoadFailure("linux", "arm64"), /on linux-arm64\. It needs glibc 2\.28.*LIBC=musl.*install it again/);
  t.match(explainLoadFailure("darwin", "x64"), /on darwin-x64\. It needs macOS 13\.3/);
  t.match(explainLoadFailure("win32", "x64"), /on win32-x64\. It needs Windows 10/);
});

t.test("any other is sent to clawpdf, and not to a new install", async (t) => {
  for (const message of [explainLoadFailure("freebsd", "x64"), explainLoadFailure("linux", "s390x")]) {
    t.match(message, /on (freebsd-x64|linux-s390x)\. It is built for Linux, macOS and Windows.*use clawpdf/);
    t.notMatch(message, "install");
  }
});
