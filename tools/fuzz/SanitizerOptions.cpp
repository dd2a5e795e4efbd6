// The settings of every executable in the sanitizer build. A finding aborts, so that no test can take it for
// an expected status 1. NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)

/// The compiler frees little on purpose. LLVM's libraries are not instrumented, so they cannot unpoison an
/// arena.
extern "C" const char *__asan_default_options() {
  return "abort_on_error=1:detect_leaks=0:allow_user_poisoning=0";
}

extern "C" const char *__ubsan_default_options() { return "abort_on_error=1:print_stacktrace=1"; }

// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
