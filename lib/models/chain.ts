import { knownProviders } from "./catalog.js";
import { type Config, fold, type ModelSetting } from "./config.js";
import { PdfConfigError } from "./errors.js";
import {
  isUsable,
  type KeySource,
  type Model,
  type ModelName,
  nameOf,
  resolveModel,
  type UnusableModel,
} from "./model.js";

export type ModelContext = { config: Config; sessionModel?: string; keys?: KeySource };

export type Chain = {
  /** In the order in which they are tried. Empty if none is usable. */
  models: Model[];
  /** What follows a model that a call names: only what the operator wrote down. */
  fallbacks: Model[];
  /** Configured models that were passed over. */
  skipped: UnusableModel[];
};

/** Chooses whom to ask: the first of the four steps that has a usable model decides. Pure. */
export function chooseModels(context: ModelContext): Chain {
  const { pdfModel, imageModel, model } = context.config.defaults;
  const session: ModelSetting | undefined = context.sessionModel?.trim()
    ? { primary: context.sessionModel }
    : undefined;
  const skipped: UnusableModel[] = [];

  for (const setting of [pdfModel, imageModel, session, model]) {
    const isChatModel = setting === session || setting === model;
    const resolve = (text: string) => {
      const name = parseModelName(text, context.config, providerOf(setting) ?? providerOf(model));
      return resolveModel(isChatModel ? preferVision(name, context.config) : name, context.config, context.keys);
    };
    const primary = setting?.primary ? [resolve(setting.primary)] : [];
    const fallbacks = (setting?.fallbacks ?? []).filter(Boolean).map(resolve);
    const unusable = [...primary, ...fallbacks].filter((candidate): candidate is UnusableModel => !isUsable(candidate));
    if (setting === pdfModel) rejectMistakes(unusable);
    skipped.push(...unusable);
    const models = distinct([...primary, ...fallbacks].filter(isUsable));
    if (models.length > 0) return { models, fallbacks: fallbacks.filter(isUsable), skipped };
  }
  return { models: automaticModels(context), fallbacks: [], skipped };
}

/** The chain for one call. The model that it names comes first even if unusable, so that the caller learns why. */
export function modelsForCall(chain: Chain, context: ModelContext, named?: string): (Model | UnusableModel)[] {
  if (!named) return chain.models;
  const name = parseModelName(named, context.config, chain.models[0]?.provider);
  return distinct([resolveModel(name, context.config, context.keys), ...chain.fallbacks]);
}

/** A typing mistake in the PDF model's own provider must not quietly send documents to some other provider. */
function rejectMistakes(models: UnusableModel[]): void {
  const mistake = models.find((model) => model.misconfigured);
  if (mistake) throw new PdfConfigError(`agents.defaults.pdfModel cannot be used: ${mistake.problem}`);
}

function automaticModels({ config, keys }: ModelContext): Model[] {
  const models = [...new Set([...knownProviders.keys(), ...config.providers.keys()])].flatMap((provider) => {
    const first = config.providers.get(provider)?.models?.[0]?.id;
    const id = visionModelOf(provider, config) ?? knownProviders.get(provider)?.defaultModel ?? first;
    return id ? [resolveModel({ provider, id }, config, keys)].filter(isUsable) : [];
  });
  return models.toSorted((a, b) => Number(b.vision) - Number(a.vision));
}

const visionModelsOf = (provider: string, config: Config) =>
  config.providers.get(provider)?.models?.filter((model) => model.input?.includes("image")) ?? [];

const visionModelOf = (provider: string, config: Config) => visionModelsOf(provider, config)[0]?.id;

function preferVision(name: ModelName, config: Config): ModelName {
  if (visionModelsOf(name.provider, config).some((model) => model.id === name.id)) return name;
  return { ...name, id: visionModelOf(name.provider, config) ?? name.id };
}

const providerOf = (setting?: ModelSetting) => /^([^/]+)\//.exec(setting?.primary ?? "")?.[1];

/** Reads `provider/model`, an alias, or a bare id, which goes to a provider that lists it or else to `usualProvider`. */
function parseModelName(input: string, config: Config, usualProvider = ""): ModelName {
  const aliases = Object.entries(config.defaults.models ?? {});
  const text = aliases.find(([, { alias }]) => alias && fold(alias) === fold(input))?.[0] ?? input;
  const [, provider, id = ""] = /^(?:([^/]+)\/)?(.*)$/s.exec(text)?.map((part) => part?.trim()) ?? [];
  const listedBy = (candidate: string) => {
    const ids = config.providers.get(candidate)?.models?.map((model) => model.id) ?? [];
    return ids.includes(id) ? id : ids.find((listed) => fold(listed) === fold(id));
  };
  const owner = fold(provider ?? [fold(usualProvider), ...config.providers.keys()].find(listedBy) ?? usualProvider);
  // A listed model keeps its settings, and the listed spelling, however its name is typed.
  return { provider: owner, id: listedBy(owner) ?? id };
}

const distinct = <M extends ModelName>(models: M[]) => [
  ...new Map(models.map((model) => [nameOf(model), model])).values(),
];
