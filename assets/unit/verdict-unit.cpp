// Reports GoogleTest's results to the judge: see src/program/unit/protocol.ts. An argument selects the
// tests roughly, and the listener skips the rest. The teacher's main function, or else GoogleTest's, runs them.
#include <fcntl.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <ctime>
#include <iostream>
#include <map>
#include <string>

namespace {

const size_t LONGEST_TEXT = 8000;
char mark[64];
int output;
// Each id is between two line ends. Never freed, since no constructor has run yet.
std::string *wanted;

void reply(const std::string &fields) {
  fflush(stdout);
  dprintf(output, "\n%s {%s}\n", mark, fields.c_str());
}

// Before the constructors of the submission's global objects.
__attribute__((constructor(1))) void start() {
  for (size_t at = 0; at + 1 < sizeof mark && read(0, mark + at, 1) == 1; at++) {
    if (mark[at] != '\n') continue;
    mark[at] = 0;
    break;
  }
  wanted = new std::string("\n");
  char rest[4096];
  for (ssize_t size; (size = read(0, rest, sizeof rest)) > 0;) wanted->append(rest, size);
  dup2(open("/dev/null", O_RDONLY), 0);
  output = dup(1);
  reply("\"stage\":\"started\"");
}

std::string asJson(const std::string &text) {
  std::string json = "\"";
  for (unsigned char letter : text.substr(0, LONGEST_TEXT)) {
    char escaped[8];
    snprintf(escaped, sizeof escaped, letter < ' ' || letter == '"' || letter == '\\' ? "\\u%04x" : "%c", letter);
    json += escaped;
  }
  return json + '"';
}

std::string outcomeOf(const testing::TestResult &result) {
  for (int at = 0; at < result.total_part_count(); at++) {
    const testing::TestPartResult &part = result.GetTestPartResult(at);
    if (!part.failed()) continue;
    // Only an exception that left the test has no place.
    const char *file = part.file_name();
    std::string place = file ? file + (":" + std::to_string(part.line_number())) + ": " : "";
    return std::string("\"status\":") + (file ? "\"failed\"" : "\"raised\"") +
           ",\"message\":" + asJson(part.summary()) + ",\"trace\":" + asJson(place + part.summary());
  }
  return result.Skipped() ? "\"status\":\"skipped\"" : "\"status\":\"passed\"";
}

std::string nameOf(const testing::TestInfo &test) { return std::string(test.test_suite_name()) + "." + test.name(); }

bool isAskedFor(const std::string &id) { return wanted->find('\n' + id + '\n') != std::string::npos; }

class Listener : public testing::EmptyTestEventListener {
  clock_t began = 0;
  const std::chrono::steady_clock::time_point started = std::chrono::steady_clock::now();
  // Of the tests to run, as JSON.
  std::map<const testing::TestInfo *, std::string> ids;

  void OnTestProgramStart(const testing::UnitTest &all) override {
    reply("\"stage\":\"loaded\"");
    std::map<std::string, int> counts;
    for (int suite = 0; suite < all.total_test_suite_count(); suite++) {
      for (int at = 0; at < all.GetTestSuite(suite)->total_test_count(); at++) {
        const testing::TestInfo &test = *all.GetTestSuite(suite)->GetTestInfo(at);
        // A parameter's name may differ from run to run, so its place stands for it.
        std::string name = nameOf(test), function = name.substr(0, name.rfind('/') + 1);
        std::string id = test.value_param() ? function + std::to_string(counts[function]++) : name;
        if (wanted->size() == 1 || isAskedFor(id)) ids[&test] = asJson(id);
        else if (isAskedFor(name)) ids[&test] = asJson(name);
        if (ids.count(&test) && test.is_reportable() && !test.should_run()) end(test, "\"status\":\"skipped\"");
      }
    }
  }

  void OnTestStart(const testing::TestInfo &test) override {
    if (!ids.count(&test)) GTEST_SKIP();
    reply("\"begin\":" + ids[&test] + ",\"cpuMs\":" + std::to_string(clock() * 1000 / CLOCKS_PER_SEC) +
          ",\"wallMs\":" + std::to_string((std::chrono::steady_clock::now() - started) / std::chrono::milliseconds(1)));
    began = clock();
  }

  void OnTestEnd(const testing::TestInfo &test) override {
    std::cout.flush();
    if (!ids.count(&test)) return;
    end(test, outcomeOf(*test.result()) + ",\"cpuMs\":" + std::to_string((clock() - began) * 1000 / CLOCKS_PER_SEC) +
                  ",\"wallMs\":" + std::to_string(test.result()->elapsed_time()));
  }

  void OnTestSuiteEnd(const testing::TestSuite &suite) override {
    endScope(suite.name() + std::string("."), suite.ad_hoc_test_result());
  }

  void OnTestProgramEnd(const testing::UnitTest &all) override {
    endScope("", all.ad_hoc_test_result());
    reply("\"stage\":\"done\"");
  }

  void end(const testing::TestInfo &test, const std::string &outcome) {
    reply("\"id\":" + ids[&test] + ",\"name\":" + asJson(nameOf(test)) + "," + outcome);
  }

  // What failed in the set-up or the teardown of a suite or an environment.
  static void endScope(const std::string &id, const testing::TestResult &result) {
    if (result.Failed()) reply("\"id\":" + asJson(id) + ",\"scope\":true," + outcomeOf(result));
  }
};

const bool listens = [] {
  testing::TestEventListeners &listeners = testing::UnitTest::GetInstance()->listeners();
  delete listeners.Release(listeners.default_result_printer());
  listeners.Append(new Listener);
  return true;
}();

} // namespace
