// The program behind `rastrum render`.
#include <csignal>
#include <cstdlib>

#include "cli/render/batch.h"
#include "toolkit/support/file.h"

namespace rastrum::cli {
namespace {

// The process still ends by the signal, as its parent expects, but not with a file half written.
void end_by_signal(int number) {
    detail::stop_writing_files();
    std::signal(number, SIG_DFL);
    std::raise(number);
}

void handle_signals() {
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU})
        if (std::signal(number, end_by_signal) == SIG_IGN) std::signal(number, SIG_IGN);  // as under nohup
    std::signal(SIGXFSZ, SIG_IGN);  // so that a limit on files' size is reported as a full disk is
}

int render(int count, char** words) {
    const Request request = parse_request(count, words);
    if (request.help) {
        print_help();
        return 0;
    }
    handle_signals();
    Batch batch(request);
    // Taking the renderers and their drivers apart would only cost time.
    std::_Exit(batch.run() ? 0 : 1);
}

}  // namespace
}  // namespace rastrum::cli

int main(int count, char** words) { return rastrum::cli::report_failures(rastrum::cli::render, count, words); }
