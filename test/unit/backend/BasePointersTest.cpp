// The verifier refuses each way of hiding a pointer, and accepts it once the pass has kept the base.
#include "backend/BasePointers.h"

#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/SourceMgr.h"

#include <gtest/gtest.h>

namespace lowgo::backend {
namespace {

/// The body of a function that must read one word after a collection.
struct Shape {
  const char *name;
  const char *body;
};

constexpr Shape hidingShapes[] = {
    {"End", R"(
      %end = getelementptr inbounds i64, ptr %a, i64 %n
      call void @collect()
      %p = getelementptr i8, ptr %end, i64 -8)"},
    {"Phi", R"(
      br i1 %c, label %left, label %right
    left:
      %x = getelementptr i64, ptr %a, i64 %n
      br label %join
    right:
      %y = getelementptr i64, ptr %b, i64 %n
      br label %join
    join:
      %end = phi ptr [%x, %left], [%y, %right]
      call void @collect()
      %p = getelementptr i8, ptr %end, i64 -8)"},
    {"Select", R"(
      %x = getelementptr i64, ptr %a, i64 %n
      %end = select i1 %c, ptr %x, ptr %b
      call void @collect()
      %p = getelementptr i8, ptr %end, i64 -8)"},
    {"Vector", R"(
      %one = insertelement <2 x ptr> poison, ptr %a, i32 0
      %both = insertelement <2 x ptr> %one, ptr %b, i32 1
      %ends = getelementptr i64, <2 x ptr> %both, i64 %n
      call void @collect()
      %end = extractelement <2 x ptr> %ends, i64 %n
      %p = getelementptr i8, ptr %end, i64 -8)"},
    {"Result", R"(
      %slice = call {ptr, i64} @make()
      %data = extractvalue {ptr, i64} %slice, 0
      %end = getelementptr i64, ptr %data, i64 %n
      call void @collect()
      %p = getelementptr i8, ptr %end, i64 -8)"},
    {"Integer", R"(
      %number = ptrtoint ptr %a to i64
      %end = add i64 %number, %n
      call void @collect()
      %last = sub i64 %end, 8
      %p = inttoptr i64 %last to ptr)"},
    {"Loop", R"(
      %start = getelementptr i64, ptr %a, i64 %n
      br label %loop
    loop:
      %end = phi ptr [%start, %entry], [%p, %loop]
      call void @collect()
      %p = getelementptr i8, ptr %end, i64 -8
      store i64 0, ptr %p
      br i1 %c, label %loop, label %done
    done:)"},
    {"OtherBase", R"(
      %end = getelementptr i64, ptr %a, i64 %n
      call void @collect()
      call void (...) @llvm.fake.use(ptr %b)
      %p = getelementptr i8, ptr %end, i64 -8)"},
    {"DerivedBase", R"(
      %end = getelementptr i64, ptr %a, i64 %n
      call void @collect()
      call void (...) @llvm.fake.use(ptr %end)
      %p = getelementptr i8, ptr %end, i64 -8)"},
};

class Hiding : public testing::TestWithParam<Shape> {
protected:
  llvm::Function *parse(const std::string &body) {
    const std::string text = R"(
      declare void @collect()
      declare {ptr, i64} @make()
      define i64 @f(ptr %a, ptr %b, i64 %n, i1 %c) {
      entry:)" + body + R"(
        %value = load i64, ptr %p
        ret i64 %value
      })";
    llvm::SMDiagnostic fault;
    module = llvm::parseAssemblyString(text, fault, context);
    EXPECT_NE(module, nullptr) << fault.getMessage().str();
    return module ? module->getFunction("f") : nullptr;
  }

private:
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module;
};

TEST_P(Hiding, IsRefusedUntilTheBaseIsKept) {
  llvm::Function *function = parse(GetParam().body);
  ASSERT_NE(function, nullptr);
  EXPECT_TRUE(llvm::errorToBool(verifyBasePointers(*function)));
  keepBasePointers(*function);
  EXPECT_FALSE(llvm::verifyFunction(*function, &llvm::errs()));
  EXPECT_EQ(llvm::toString(verifyBasePointers(*function)), "");
}

INSTANTIATE_TEST_SUITE_P(BasePointers, Hiding, testing::ValuesIn(hidingShapes),
                         [](const auto &shape) { return shape.param.name; });

} // namespace
} // namespace lowgo::backend
