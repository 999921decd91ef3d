#include "ocr/text/languages.h"

#include <algorithm>
#include <cmath>

#include "ocr/network/byte_reader.h"

namespace pincer::ocr {
namespace {

// Confidence tells scripts apart, but hardly languages of one script: the Spanish model is the surest of English prose.
// Any of them reads the others' short words, and those do.
constexpr std::pair<std::string_view, std::u16string_view> kCommonWords[] = {
    {"eng", u" the of and to is that for with are by this be from or it at was which not have has will shall "},
    {"deu", u" der die und den von zu das mit sich des auf für ist im dem nicht ein eine als auch werden wird bei "},
    {"fra", u" de la le les des et en du un une est que qui dans pour par au aux sur pas ne ce sont avec il ou "},
    {"spa", u" de la el los las y en del un una es que por con para se al su sus como más lo este "},
    {"ita", u" di la il le e che del della un una è per con non si al dei delle nel alla sono gli da ed i "},
    {"por", u" de o os e do da dos das em um uma é que para com não por no na se ao como mais "},
};

// In units of doubt.
constexpr float kMaxSureDoubt = 0.05f;
constexpr float kFirstLanguageLead = 0.02f;
constexpr float kCommonWordsLead = 0.04f;
// A few lines of prose have about 0.2.
constexpr float kMinCommonShare = 0.08f;
constexpr size_t kMinSampleWords = 2;
constexpr size_t kMinPageWords = 5;

std::u16string_view commonWordsOf(const Language& language) {
  const auto found = std::ranges::find(kCommonWords, language.name(), [](const auto& entry) { return entry.first; });
  return found == std::end(kCommonWords) ? u"" : found->second;
}

// Each between spaces, and only once: a table may repeat a word of any language.
std::vector<std::u16string> splitWords(std::span<const LineText> texts) {
  std::vector<std::u16string> words;
  for (const LineText& text : texts) {
    words.emplace_back(u" ");
    for (const Letter& letter : text) {
      words.back() += letter.text;
      if (letter.isSpace()) words.emplace_back(u" ");
    }
    words.back() += u' ';
  }
  std::ranges::sort(words);
  words.erase(std::unique(words.begin(), words.end()), words.end());
  return words;
}

size_t countCommon(const Language& language, std::span<const std::u16string> words) {
  const std::u16string_view common = commonWordsOf(language);
  return std::ranges::count_if(words, [&](const std::u16string& word) { return common.find(word) != common.npos; });
}

// The one with the most common words among them, if it has `minCount`.
Language* findByCommonWords(std::span<Language> languages, std::span<const std::u16string> words, size_t minCount) {
  Language* best = nullptr;
  for (Language& language : languages) {
    const size_t count = countCommon(language, words);
    if (count >= minCount) std::tie(best, minCount) = std::pair(&language, count + 1);
  }
  return best;
}

}  // namespace

const Model& Language::model() {
  try {
    if (!model_) model_ = readModel(file_);
    return *model_;
  } catch (const BadModel& cause) {
    throw BadLanguage(name_, cause);
  }
}

Languages listLanguages(std::span<const uint8_t> bundle) {
  ByteReader reader(bundle);
  const auto readNext = [&] {
    const std::string_view name = asText(reader.readSized());
    return Language(name, reader.readSized());
  };
  Languages languages{readNext(), {readNext()}};
  while (!reader.isAtEnd()) languages.candidates.push_back(readNext());
  return languages;
}

// Models of other scripts may have Latin letters too, but as the lesser part of their alphabet.
bool knowsLatinScript(const Model& model) {
  constexpr char16_t kFirstGreek = 0x370, kFirstLatinExtension = 0x1e00, kFirstHan = 0x2e80;
  constexpr int kMinOtherLetters = 20;
  return std::ranges::count_if(model.alphabet.nodes, [](const Alphabet::Node& node) {
           return (node.text[0] >= kFirstGreek && node.text[0] < kFirstLatinExtension) || node.text[0] >= kFirstHan;
         }) < kMinOtherLetters;
}

Choice chooseLanguage(std::span<Language> languages, const std::function<std::vector<LineText>(const Model&)>& read) {
  Language& first = languages.front();
  const std::vector<LineText> firstTexts = read(first.model());
  const float firstDoubt = doubtOf(firstTexts);
  const std::vector<std::u16string> words = splitWords(firstTexts);
  Language* const likely =
      findByCommonWords(languages, words, std::max<size_t>(kMinSampleWords, kMinCommonShare * words.size()));
  const bool isSure = firstDoubt < kMaxSureDoubt;
  const auto scoreOf = [&](const Choice& choice) {
    return choice.doubt - (choice.language == likely   ? kCommonWordsLead
                           : choice.language == &first ? kFirstLanguageLead
                                                       : 0);
  };

  Choice best{isSure && likely ? likely : &first, firstDoubt};
  for (Language& language : languages.subspan(1)) {
    if (isSure && likely && !commonWordsOf(language).empty()) continue;
    // No doubt is below 0, so no other could win.
    if (scoreOf(best) <= 0) break;
    const Choice other{&language, doubtOf(read(language.model()))};
    if (scoreOf(other) < scoreOf(best)) best = other;
    language.forgetModel();
  }
  return best;
}

Language& reconsiderLanguage(std::span<Language> languages, Language& chosen, std::span<const LineText> texts) {
  if (commonWordsOf(chosen).empty()) return chosen;
  const std::vector<std::u16string> words = splitWords(texts);
  Language* const likely = findByCommonWords(languages, words, kMinPageWords + countCommon(chosen, words) * 5 / 4);
  return likely ? *likely : chosen;
}

}  // namespace pincer::ocr
