// Floating-point numbers as print shows them: strconv's format 'g', with the fewest digits that read back the
// same.
#pragma once

#include "platform/Base.h"

#include <string_view>

namespace lowgo::values {

class FloatText {
public:
  explicit FloatText(double number);
  explicit FloatText(float number);

  std::string_view view() const { return {text, length}; }

private:
  void format(Word bits, int fractionBits, int exponentBits);
  void layOut(std::string_view digits, int point);
  void append(std::string_view part);

  char text[32] = {};
  Word length = 0;
};

} // namespace lowgo::values
