// A model finds its own way through the PDFs in the working folder, with pdf_outline, pdf_search and pdf_read.
//   ANTHROPIC_API_KEY=… node examples/tool-loop/index.js "What does manual.pdf say about paper jams?"
import Anthropic from "@anthropic-ai/sdk";
import { createReaderTools } from "pdf-pincer/tool";

const maxTurns = 20;
const question = process.argv[2];
if (!question) throw new Error("Give a question that names a PDF");

// The model chooses the paths, so keep it to this folder.
const tools = createReaderTools({ workspaceDir: process.cwd(), workspaceOnly: true });

/**
 * A failure goes back to the model, which can often correct its call.
 * @param {Anthropic.ToolUseBlock} call
 * @returns {Promise<Anthropic.ToolResultBlockParam>}
 */
async function run({ id, name, input }) {
  try {
    const tool = tools.find((candidate) => candidate.name === name);
    if (!tool) throw new Error(`There is no tool named ${name}`);
    const { content, details } = await tool.execute(input);
    return {
      type: "tool_result",
      tool_use_id: id,
      is_error: details.error !== undefined,
      content: content.map((part) =>
        part.type === "text"
          ? part
          : { type: "image", source: { type: "base64", media_type: part.mimeType, data: part.data } },
      ),
    };
  } catch (error) {
    return { type: "tool_result", tool_use_id: id, is_error: true, content: String(error) };
  }
}

/** @param {Anthropic.MessageParam[]} messages */
async function converse(messages) {
  const client = new Anthropic();
  for (let turn = 0; turn < maxTurns; turn++) {
    const { content, stop_reason } = await client.messages.create({
      model: process.env.MODEL ?? "claude-opus-5",
      max_tokens: 4096,
      tools: tools.map(({ name, description, parameters }) => ({
        name,
        description,
        input_schema: { ...parameters, type: "object" },
      })),
      messages,
    });
    if (stop_reason !== "tool_use") {
      if (stop_reason !== "end_turn") console.error(`The answer is incomplete: ${stop_reason}`);
      return content.map((block) => (block.type === "text" ? block.text : "")).join("");
    }
    const results = await Promise.all(content.filter((block) => block.type === "tool_use").map(run));
    messages.push({ role: "assistant", content }, { role: "user", content: results });
  }
  throw new Error(`The model gave no answer in ${maxTurns} turns`);
}

console.log(await converse([{ role: "user", content: question }]));
