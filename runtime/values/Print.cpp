// print and println.
#include "platform/Print.h"

#include "abi/Entries.h"
#include "values/FloatText.h"

namespace lowgo::values {
namespace {

using platform::print;

template <class Float> void printComplex(Float real, Float imaginary) {
  FloatText second(imaginary);
  bool hasSign = second.view().starts_with('-') || second.view().starts_with('+');
  print("(", FloatText(real).view(), hasSign ? "" : "+", second.view(), "i)");
}

} // namespace

extern "C" {

void lowgo_printlock() { platform::lockPrinting(); }
void lowgo_printunlock() { platform::unlockPrinting(); }
void lowgo_printbool(bool value) { print(value ? "true" : "false"); }
void lowgo_printint(Int value) { print(value); }
void lowgo_printuint(Word value) { print(value); }
void lowgo_printfloat32(float value) { print(FloatText(value).view()); }
void lowgo_printfloat64(double value) { print(FloatText(value).view()); }
void lowgo_printcomplex64(float real, float imaginary) { printComplex(real, imaginary); }
void lowgo_printcomplex128(double real, double imaginary) { printComplex(real, imaginary); }
void lowgo_printstring(abi::String text) { print(text); }
void lowgo_printpointer(const void *pointer) { print(platform::Hex{addressOf(pointer)}); }

} // extern "C"

} // namespace lowgo::values
