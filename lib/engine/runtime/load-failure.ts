const needs: Partial<Record<NodeJS.Platform, string>> = {
  linux: "It needs glibc 2.28 or later, or musl 1.2; with musl on a system other than Alpine, set LIBC=musl.",
  darwin: "It needs macOS 13.3 or later.",
  win32: "It needs Windows 10 or later.",
};

/** What a user can do when the addon is missing or will not load. */
export function explainLoadFailure(platform: NodeJS.Platform, arch: string): string {
  const failure = `pdf-pincer cannot load its native addon on ${platform}-${arch}.`;
  const otherwise = "clawpdf, which has the same API and runs wherever Node does.";
  const need = ["x64", "arm64"].includes(arch) && needs[platform];
  if (!need) return `${failure} It is built for Linux, macOS and Windows, on x64 and arm64. Here, use ${otherwise}`;
  return (
    `${failure} ${need} If that holds, its prebuilds folder may be missing: install it again, keep it external to ` +
    `any bundle, or in a checkout run \`npm run build\`. Failing that, use ${otherwise}`
  );
}
