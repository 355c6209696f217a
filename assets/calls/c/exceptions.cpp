// The part of the harness that needs C++: it reports exceptions, and flushes cout.
#include <cstdlib>
#include <cxxabi.h>
#include <iostream>
#include <stdexcept>
#include <string>
#include <typeinfo>
#include <vector>

extern "C" void verdict_raised(const char *const *classes, int count, const char *message);

namespace {
// A thrown class, then its base classes.
void add_classes(const std::type_info *type, std::vector<const char *> &classes) {
  const char *name = abi::__cxa_demangle(type->name() + (*type->name() == '*'), nullptr, nullptr, nullptr);
  classes.push_back(name ? name : type->name());
#ifdef __GLIBCXX__
  if (auto one = dynamic_cast<const abi::__si_class_type_info *>(type)) add_classes(one->__base_type, classes);
  if (auto many = dynamic_cast<const abi::__vmi_class_type_info *>(type)) {
    for (unsigned i = 0; i < many->__base_count; i++) add_classes(many->__base_info[i].__base_type, classes);
  }
#endif
}

void report(const char *message, const std::exception *error = nullptr, const char *name = nullptr) {
  std::vector<const char *> classes;
  name ? classes.push_back(name) : add_classes(abi::__cxa_current_exception_type(), classes);
  // Only GCC's library lists the base classes.
  if (dynamic_cast<const std::logic_error *>(error)) classes.push_back("std::logic_error");
  if (dynamic_cast<const std::runtime_error *>(error)) classes.push_back("std::runtime_error");
  if (error) classes.push_back("std::exception");
  verdict_raised(classes.data(), classes.size(), message);
}
}

extern "C" void *verdict_new(std::size_t size) { return ::operator new(size); }

extern "C" void verdict_flush() { std::cout.flush(); }

extern "C" void verdict_try(void (*step)()) {
  try {
    step();
  } catch (const std::exception &error) {
    // Uncaught, it is judged as running out of memory.
    if (typeid(error) == typeid(std::bad_alloc)) throw;
    report(error.what(), &error);
  } catch (const std::string &text) {
    report(text.c_str(), nullptr, "std::string");
  } catch (const char *text) {
    report(text ? text : "", nullptr, "const char*");
  } catch (int number) {
    report(std::to_string(number).c_str());
  } catch (...) {
    report("");
  }
}
