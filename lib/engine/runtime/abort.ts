const listeners = new WeakMap<EventTarget, Set<() => void>>();

const nothing = () => {};

function tellAll(this: AbortSignal): void {
  for (const listener of listeners.get(this) ?? []) listener();
}

/**
 * Returns the way to stop listening. A signal gets one real listener however many calls share it, since Node warns from
 * the eleventh, and none once they are done, since a listener keeps a timeout's signal alive.
 */
export function onAbort(signal: AbortSignal | undefined, listener: () => void): () => void {
  if (!signal) return nothing;
  const shared = listeners.get(signal) ?? new Set();
  listeners.set(signal, shared);
  if (shared.size === 0) signal.addEventListener("abort", tellAll);
  shared.add(listener);
  return () => {
    if (shared.delete(listener) && shared.size === 0) signal.removeEventListener("abort", tellAll);
  };
}
