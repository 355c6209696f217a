// Reports GoogleTest's results to the judge: see src/program/unit/protocol.ts. The tests are selected by an
// argument. The teacher's main function, or else GoogleTest's, runs them.
#include <fcntl.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <ctime>
#include <iostream>
#include <string>

namespace {

const size_t LONGEST_TEXT = 8000;
char mark[64];
int output;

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
  for (char rest[4096]; read(0, rest, sizeof rest) > 0;) continue;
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

std::string idOf(const testing::TestInfo &test) {
  return asJson(std::string(test.test_suite_name()) + "." + test.name());
}

class Listener : public testing::EmptyTestEventListener {
  clock_t began = 0;
  const std::chrono::steady_clock::time_point started = std::chrono::steady_clock::now();

  void OnTestProgramStart(const testing::UnitTest &all) override {
    reply("\"stage\":\"loaded\"");
    for (int suite = 0; suite < all.total_test_suite_count(); suite++) {
      for (int at = 0; at < all.GetTestSuite(suite)->total_test_count(); at++) {
        const testing::TestInfo &test = *all.GetTestSuite(suite)->GetTestInfo(at);
        if (test.is_reportable() && !test.should_run()) reply("\"id\":" + idOf(test) + ",\"status\":\"skipped\"");
      }
    }
  }

  void OnTestStart(const testing::TestInfo &test) override {
    reply("\"begin\":" + idOf(test) + ",\"cpuMs\":" + std::to_string(clock() * 1000 / CLOCKS_PER_SEC) +
          ",\"wallMs\":" + std::to_string((std::chrono::steady_clock::now() - started) / std::chrono::milliseconds(1)));
    began = clock();
  }

  void OnTestEnd(const testing::TestInfo &test) override {
    std::cout.flush();
    reply("\"id\":" + idOf(test) + "," + outcomeOf(*test.result()) +
          ",\"cpuMs\":" + std::to_string((clock() - began) * 1000 / CLOCKS_PER_SEC) +
          ",\"wallMs\":" + std::to_string(test.result()->elapsed_time()));
  }

  void OnTestProgramEnd(const testing::UnitTest &) override { reply("\"stage\":\"done\""); }
};

const bool listens = [] {
  testing::TestEventListeners &listeners = testing::UnitTest::GetInstance()->listeners();
  delete listeners.Release(listeners.default_result_printer());
  listeners.Append(new Listener);
  return true;
}();

} // namespace
