import type { PdfContext } from "./extraction/pages.js";
import { toContent } from "./pages/content.js";
import { checkPixels, toRenderTask } from "./render/size.js";
import type { RenderReply, RenderTask } from "./render/task.js";
import type { Call, Calls } from "./runtime/calls.js";
import type { PageShape } from "./runtime/document-reply.js";
import { Job, only } from "./runtime/job.js";
import { finishNow } from "./runtime/pace.js";
import type { PageReply } from "./runtime/page-reply.js";
import type { ReadAhead } from "./runtime/read-ahead.js";
import type { ReadTask } from "./runtime/tasks.js";
import { readTask } from "./runtime/tasks.js";
import { writePlainText } from "./text/plain-text.js";
import type { PdfPage, RenderedPage, RenderOptions, Rotation } from "./types.js";

/** What a page needs of its document. */
export type PageOwner = {
  readonly context: PdfContext;
  readonly calls: Calls;
  readonly texts: ReadAhead<ReadTask>;
  readonly renders: ReadAhead<RenderTask>;
  assertLive(): void;
  run<T>(operation: string, work: (call: Call) => Promise<T>): Promise<T>;
};

/** Pixels that may wait, rendered, for a caller who has not asked yet: 128 MB of them. */
const readAheadPixels = 32_000_000;

export class Page implements PdfPage {
  readonly #owner: PageOwner;
  #rotation: Rotation | undefined;

  constructor(
    owner: PageOwner,
    readonly index: number,
  ) {
    this.#owner = owner;
  }

  get width(): number {
    return this.#shape().width;
  }

  get height(): number {
    return this.#shape().height;
  }

  get rotation(): Rotation {
    this.#owner.assertLive();
    return this.#rotation ?? toRotation(this.#read());
  }

  text(): string {
    return finishNow(writePlainText(finishNow(toContent(this.index, this.#read())))).text;
  }

  render(options: RenderOptions = {}): RenderedPage {
    const { width, height, data } = this.#draw(options, "rgba");
    return { width, height, rgba: data };
  }

  pngSync(options: RenderOptions = {}): Uint8Array {
    return this.#draw(options, "storedPng").data;
  }

  png(options: RenderOptions & { compress?: boolean } = {}): Promise<Uint8Array> {
    const { pdf, shapes, maxRenderPixels } = this.#owner.context;
    return this.#owner.run("render", async (call) => {
      const shape = only([await shapes.measure(this.index, call)]);
      const task = toRenderTask(this.index, shape, options, options.compress === false ? "storedPng" : "png");
      checkPixels(task, maxRenderPixels);
      return only(await new Job(pdf, [task], call).results()).data;
    });
  }

  [Symbol.dispose](): void {}

  #runSync<T>(operation: string, work: (call: Call) => T): T {
    this.#owner.assertLive();
    return this.#owner.calls.runSync(operation, work);
  }

  #shape(): PageShape {
    this.#owner.assertLive();
    const { shapes } = this.#owner.context;
    return shapes.known(this.index) ?? this.#runSync("measure", (call) => shapes.measureSync(this.index, call));
  }

  #read(): PageReply {
    const { texts, context } = this.#owner;
    const depth = context.pdf.pool.settings.workers * 3;
    const reply = this.#runSync("text", (call) => texts.run(readTask(this.index), readTask, depth, call));
    context.shapes.remember(this.index, reply);
    this.#rotation = toRotation(reply);
    return reply;
  }

  #draw(options: RenderOptions, output: RenderTask["output"]): RenderReply {
    const { pdf, shapes, maxRenderPixels } = this.#owner.context;
    return this.#runSync("render", (call) => {
      const shape = shapes.measureSync(this.index, call);
      const task = toRenderTask(this.index, shape, options, output);
      checkPixels(task, maxRenderPixels);
      const depth = pdf.pool.settings.workers + 1;
      const taskFor = (page: number) => {
        // The region may not exist on another page.
        if (options.region) return undefined;
        // A page that has not been measured is most likely the size of this one.
        const next = toRenderTask(page, shapes.known(page) ?? shape, options, output);
        return next.width * next.height * (page - this.index) <= readAheadPixels ? next : undefined;
      };
      return this.#owner.renders.run(task, taskFor, depth, call);
    });
  }
}

const toRotation = ({ quarterTurns }: PageReply) => (quarterTurns * 90) as Rotation;
