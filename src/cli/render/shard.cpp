#include "cli/render/shard.h"

#include <unistd.h>

#include <charconv>
#include <cstdlib>
#include <fstream>
#include <optional>
#include <string>

#include "cli/commands.h"

namespace rastrum::cli {
namespace {

struct Launcher {
    const char *rank, *size;
};

// MPI's come first, since mpirun inside a Slurm job starts its helpers with srun. A batch script has a rank and
// SLURM_NTASKS too, though it runs only once, so Slurm's size is that of the step.
constexpr Launcher kLaunchers[] = {
    {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
    {"PMI_RANK", "PMI_SIZE"},
    {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"},
};

std::optional<size_t> whole_number(std::string_view text) {
    size_t value = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    return error == std::errc() && end == text.end() ? std::optional(value) : std::nullopt;
}

std::optional<Shard> shard_of(std::string_view index_text, std::string_view count_text) {
    const std::optional<size_t> index = whole_number(index_text), count = whole_number(count_text);
    return index && count && *index < *count ? std::optional(Shard{*index, *count}) : std::nullopt;
}

bool parent_has(const std::string& setting) {
    std::ifstream settings("/proc/" + std::to_string(getppid()) + "/environ");
    for (std::string each; std::getline(settings, each, '\0');)
        if (each == setting) return true;
    return false;
}

}  // namespace

Shard Shard::parse(std::string_view text) {
    const size_t slash = text.find('/');
    if (slash != std::string_view::npos)
        if (const std::optional<Shard> shard = shard_of(text.substr(0, slash), text.substr(slash + 1))) return *shard;
    throw Failure(kBadUsage,
                  "--shard is '" + std::string(text) + "'; it must be auto, or I/N with I from 0 to N-1, such as 0/4");
}

LaunchedShard launched_shard() {
    for (const Launcher& launcher : kLaunchers) {
        const char *rank = std::getenv(launcher.rank), *size = std::getenv(launcher.size);
        if (!rank || !size) continue;
        const std::string setting = std::string(launcher.rank) + '=' + rank;
        if (const std::optional<Shard> shard = shard_of(rank, size)) return {*shard, parent_has(setting)};
        throw Failure(kBadUsage, setting + " and " + launcher.size + '=' + size + " name no shard; give --shard I/N");
    }
    return {};
}

}  // namespace rastrum::cli
