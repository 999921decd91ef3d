// Stop words and stemmers. Each is loaded when it is first needed, by require(), which can be tried again if it fails.
import { requireFromPackage } from "../../../package-root.js";
import type { Steps } from "../../runtime/pace.js";
import { foldText } from "../folding.js";

export type Language = {
  /** Folded. */
  stopWords: ReadonlySet<string>;
  /** Takes a word in lower case, with its accents. */
  stem(word: string): string;
};

/** The languages of each script, by the libraries' names. The first is taken where nothing speaks for another. */
const languagesByScript: [RegExp, string][] = [
  [
    /\p{sc=Latn}/u,
    "english german french spanish italian portuguese dutch swedish danish norwegian finnish hungarian romanian turkish",
  ],
  [/\p{sc=Cyrl}/u, "russian ukrainian bulgarian"],
  [/\p{sc=Grek}/u, "greek"],
  [/\p{sc=Arab}/u, "arabic"],
  [/\p{sc=Deva}/u, "indian"],
  [/\p{sc=Taml}/u, "tamil"],
  [/[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]/u, "mandarin japanese"],
];

const loaded = new Map<string, Language>();

function loadStemmer(name: string): Language["stem"] {
  if (name === "mandarin" || name === "japanese") return (word) => word;
  // Orama's English stemmer cuts "adoption" to "adop", and "adopted" to "adopt".
  return name === "english"
    ? requireFromPackage<Pick<Language, "stem">>("porter2").stem
    : requireFromPackage<{ stemmer: Language["stem"] }>(`@orama/stemmers/${name}`).stemmer;
}

function load(name: string): Language {
  let stem: Language["stem"] | undefined;
  const language = loaded.get(name) ?? {
    stopWords: new Set(
      requireFromPackage<{ stopwords: string[] }>(`@orama/stopwords/${name}`).stopwords.map((word) => foldText(word)),
    ),
    stem: (word) => {
      stem ??= loadStemmer(name);
      return stem(word);
    },
  };
  loaded.set(name, language);
  return language;
}

/** With this share of English stop words a text is English, and the other lists are not loaded. */
const clearStopShare = 0.25;

/** The language that has most of these folded words as stop words, among those written in the scripts of `text`. */
export function* languageOf(text: string, words: readonly string[]): Steps<Language> {
  const names = languagesByScript.flatMap(([script, names]) => (script.test(text) ? names.split(" ") : []));
  let best = { language: load(names[0] ?? "english"), count: -1 };
  for (const name of names) {
    yield;
    const language = load(name);
    const count = words.filter((word) => language.stopWords.has(word)).length;
    if (count > best.count) best = { language, count };
    if (name === "english" && count > clearStopShare * words.length) break;
  }
  return best.language;
}
