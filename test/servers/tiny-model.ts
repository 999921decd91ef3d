// A model for real servers to run. It reads one token a byte, so token counts can be checked against text. Its only
// layer is all zeros, so each token that it writes depends on the one before alone, and its replies are a script.
import { type Tensor, writeGguf } from "./gguf.js";

export const answer = "Seen it all";
export const trainedContextTokens = 16_384;
/** The model asks for this page whenever it is offered tools and has had no result yet. */
export const wantedPage = 30;
/** A 336 pixel square in patches of 14. */
export const tokensPerImage = 576;

const width = 32;
const end = "</s>";
const cue = "<|use a tool|>";
const call = `\n{"name": "pdf_read", "arguments": {"pages": "${wantedPage}"}}\n`;
const words = answer.replaceAll(" ", "\0▁").split("\0");
/** After any other token comes the first word of the answer. */
const scripts = [
  [...words, end],
  [cue, "<tool_call>", call, "</tool_call>", end],
];

const [normal, unknown, control, userDefined, byte] = [1, 2, 3, 4, 6];
const hex = (value: number) => value.toString(16).toUpperCase().padStart(2, "0");
const vocabulary: [text: string, type: number][] = [
  ["<unk>", unknown],
  ["<s>", control],
  [end, control],
  ...Array.from({ length: 256 }, (_, value): [string, number] => [`<0x${hex(value)}>`, byte]),
  ...["▁", ...words].map((text): [string, number] => [text, normal]),
  ...(scripts[1] ?? []).slice(0, -1).map((text): [string, number] => [text, userDefined]),
];

const jinjaTemplate = `{%- if tools %}<|im_start|>system
{% for tool in tools %}{{ tool | tojson }}
{% endfor %}<|im_end|>
{% endif %}
{%- for message in messages %}<|im_start|>{{ message.role }}
{{ message.content or "" }}
{%- for call in message.tool_calls or [] %}<tool_call>
{"name": "{{ call.function.name }}", "arguments": {{ call.function.arguments | tojson }}}
</tool_call>{% endfor %}<|im_end|>
{% endfor %}
{%- if add_generation_prompt %}<|im_start|>assistant
{% if tools and messages | length == 1 %}${cue}{% endif %}{% endif %}`;

/** Ollama takes a model to have tools if its template mentions them. */
export const goTemplate = (hasTools: boolean) => {
  const ifTools = (text: string) => (hasTools ? text : "");
  const tools = "{{ if .Tools }}<|im_start|>system\n{{ range .Tools }}{{ . }}\n{{ end }}<|im_end|>\n{{ end }}";
  const calls =
    '{{ if .ToolCalls }}{{ range .ToolCalls }}<tool_call>\n{"name": "{{ .Function.Name }}", "arguments": {{ .Function.Arguments }}}\n' +
    "</tool_call>{{ end }}{{ end }}";
  return (
    `${ifTools(tools)}{{ range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}${ifTools(calls)}<|im_end|>\n` +
    `{{ end }}<|im_start|>assistant\n${ifTools(`{{ if and .Tools (eq (len .Messages) 1) }}${cue}{{ end }}`)}`
  );
};

const ones = (): Tensor => ({ shape: [width], values: new Float32Array(width).fill(1) });
const square: Tensor = { shape: [width, width] };
const epsilon = { float: 1e-5 };

/** Each scripted token is embedded on an axis of its own, and the output matrix maps that axis to its successor. */
function scriptedTensors(): Record<string, Tensor> {
  const texts = vocabulary.map(([text]) => text);
  const steps = scripts.flatMap((script) => script.slice(1).map((next, index) => [script[index], next]));
  const embedding = new Float32Array(texts.length * width);
  const output = new Float32Array(texts.length * width);
  for (const [token, text] of texts.entries()) {
    const axis = steps.findIndex(([previous]) => previous === text) + 1;
    embedding[token * width + axis] = 1;
    output[texts.indexOf((axis ? steps[axis - 1]?.[1] : words[0]) ?? end) * width + axis] = 10;
  }
  const shape = [width, texts.length];
  return { "token_embd.weight": { shape, values: embedding }, "output.weight": { shape, values: output } };
}

export function languageModel(): Buffer {
  const matrices = ["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"];
  return writeGguf(
    {
      "general.architecture": "llama",
      "general.file_type": 0,
      "llama.context_length": trainedContextTokens,
      "llama.embedding_length": width,
      "llama.feed_forward_length": width,
      "llama.block_count": 1,
      "llama.attention.head_count": 1,
      "llama.attention.head_count_kv": 1,
      "llama.attention.layer_norm_rms_epsilon": epsilon,
      "llama.vocab_size": vocabulary.length,
      "tokenizer.ggml.model": "llama",
      "tokenizer.ggml.tokens": vocabulary.map(([text]) => text),
      "tokenizer.ggml.token_type": vocabulary.map(([, type]) => type),
      "tokenizer.ggml.scores": { floats: vocabulary.map(() => 0) },
      "tokenizer.ggml.unknown_token_id": 0,
      "tokenizer.ggml.bos_token_id": 1,
      "tokenizer.ggml.eos_token_id": 2,
      "tokenizer.ggml.add_space_prefix": false,
      "tokenizer.chat_template": jinjaTemplate,
    },
    {
      ...scriptedTensors(),
      ...Object.fromEntries(["output", "blk.0.attn", "blk.0.ffn"].map((name) => [`${name}_norm.weight`, ones()])),
      ...Object.fromEntries(matrices.map((name) => [`blk.0.${name}.weight`, square])),
    },
  );
}

/** A LLaVA projector, which lets the model take images. */
export function visionProjector(): Buffer {
  const blocks = ["v.blk.0", "v.blk.1"];
  const within = (names: string[]) => blocks.flatMap((block) => names.map((name) => `${block}.${name}`));
  const layers = (names: string[], weight: Tensor) =>
    names.flatMap((name) => [
      [`${name}.weight`, weight],
      [`${name}.bias`, { shape: [width] }],
    ]);
  return writeGguf(
    {
      "general.architecture": "clip",
      "general.file_type": 0,
      "clip.has_vision_encoder": true,
      "clip.has_llava_projector": true,
      "clip.projector_type": "mlp",
      "clip.use_gelu": true,
      "clip.vision.image_size": 336,
      "clip.vision.patch_size": 14,
      "clip.vision.embedding_length": width,
      "clip.vision.feed_forward_length": width,
      "clip.vision.projection_dim": width,
      "clip.vision.block_count": blocks.length,
      "clip.vision.attention.head_count": 1,
      "clip.vision.attention.layer_norm_epsilon": epsilon,
      "clip.vision.image_mean": { floats: [0.5, 0.5, 0.5] },
      "clip.vision.image_std": { floats: [0.5, 0.5, 0.5] },
    },
    {
      "v.class_embd": { shape: [width] },
      "v.patch_embd.weight": { shape: [14, 14, 3, width], isHalf: true },
      "v.position_embd.weight": { shape: [width, tokensPerImage + 1] },
      ...Object.fromEntries(layers(["v.pre_ln", ...within(["ln1", "ln2"])], ones())),
      ...Object.fromEntries(
        layers([...within(["attn_q", "attn_k", "attn_v", "attn_out", "ffn_up", "ffn_down"]), "mm.0", "mm.2"], square),
      ),
    },
  );
}
