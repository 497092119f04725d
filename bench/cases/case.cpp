#include <amk/bench/cases/case.hpp>

#include <fmt/format.h>

#include <clocale>
#include <cuchar>
#include <cwchar>

namespace amk {
namespace {

std::string after_encoding(const Case& subject) {
  std::string text = subject.solver ? escape_name(subject.solver->label()) : "none";
  for (const auto& [key, value] : subject.keys) text += "/" + key + ":" + escape_name(value);
  return text;
}

}  // namespace

std::string Case::name() const {
  return workload + "/" + escape_name(encoding) + "/" + after_encoding(*this);
}

std::string Case::cell() const { return workload + "/" + after_encoding(*this); }

std::string escape_name(std::string_view text) {
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t previous = uselocale(utf8);
  std::string escaped;
  while (!text.empty()) {
    std::mbstate_t state{};
    char32_t letter = 0;
    const std::size_t length = std::mbrtoc32(&letter, text.data(), text.size(), &state);
    const bool plain = length <= 4 && letter >= ' ' && letter != 0x7f && letter <= 0x10ffff &&
                       letter != '%' && letter != '/';
    escaped += plain ? std::string(text.substr(0, length))
                     : fmt::format("%{:02X}", static_cast<unsigned char>(text.front()));
    text.remove_prefix(plain ? length : 1);
  }
  uselocale(previous);
  return escaped;
}

}  // namespace amk
