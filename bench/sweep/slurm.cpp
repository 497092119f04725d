#include <amk/bench/sweep/slurm.hpp>
#include <amk/problems/random.hpp>
#include <amk/support/durable_file.hpp>
#include <amk/support/interrupt.hpp>
#include <amk/support/progress.hpp>
#include <amk/support/shell.hpp>

#include <fmt/format.h>
#include <unistd.h>

#include <fstream>
#include <sstream>
#include <thread>

namespace amk {
namespace {

namespace fs = std::filesystem;

/// What a Slurm command printed, or nothing if it failed. Its own errors go to the user.
std::optional<std::string> ask(const std::vector<std::string>& command) {
  const Descriptor output = Descriptor::scratch_file();
  if (wait_for(start_program(command, {-1, output.number(), -1})) != 0) return std::nullopt;
  return output.contents();
}

/// Nothing if Slurm did not answer. Asking for the job itself would fail once it is forgotten.
std::optional<bool> is_queued(const std::string& job) {
  const auto listing =
      ask({"squeue", "--noheader", "--all", "--format=%F", "--user", std::to_string(getuid())});
  if (!listing) return std::nullopt;
  std::istringstream jobs(*listing);
  return std::count(std::istream_iterator<std::string>(jobs), {}, job) > 0;
}

fs::path job_file(const SweepFolder& folder) { return folder.slurm() / "job"; }

std::string submit(const Sweep& sweep, std::vector<Round> rounds, const SlurmRequest& request) {
  const fs::path folder = fs::absolute(sweep.folder().slurm());
  fs::create_directories(folder);
  // Dealt from a shuffle, each task gets its share of the slow cells.
  Random(1).shuffle(rounds);
  const std::size_t tasks = std::min(rounds.size(), static_cast<std::size_t>(request.tasks));
  Json plan = Json::array();
  for (std::size_t index = 0; index < rounds.size(); ++index) {
    plan[index % tasks].push_back({rounds[index].cell, rounds[index].replicate});
  }
  replace_file(folder / "plan.json", to_text(plan));

  std::vector<std::string> task = request.command;
  task.insert(task.begin() + 2, fmt::format("{}={}", task_flag, (folder / "plan.json").string()));
  replace_file(folder / "task.sh", fmt::format("#!/bin/sh\ncd {} && exec {}\n",
                                               shell_line({fs::current_path()}), shell_line(task)));

  // Slurm would read a % in the folder's name as a pattern.
  std::string logs;
  for (const char letter : folder.string()) logs.append(letter == '%' ? 2 : 1, letter);
  std::vector<std::string> sbatch{"sbatch", "--job-name=amk-sweep",
                                  "--output=" + logs + "/%A_%a.log"};
  sbatch.insert(sbatch.end(), request.sbatch_options.begin(), request.sbatch_options.end());
  sbatch.insert(sbatch.end(),
                {"--parsable", fmt::format("--array=0-{}", tasks - 1), folder / "task.sh"});
  const std::string reply = ask(sbatch).value_or("");
  std::string job = reply.substr(0, reply.find_first_not_of("0123456789"));
  if (job.empty()) throw InputError("sbatch did not take the job");
  replace_file(job_file(sweep.folder()), job + "\n");
  fmt::print(stderr, "Slurm job {}: {} tasks, with logs in {}\n", job, tasks, folder.string());
  return job;
}

void wait_until_gone(const Sweep& sweep, const std::string& job) {
  const auto done = [&] { return sweep.done(Ledger(sweep.folder().shards())); };
  Progress progress(done(), sweep.total());
  const Clock::time_point start = Clock::now();
  bool cancelled = false;
  // A controller that does not answer is asked again: silence must not pass for the job's end.
  while (is_queued(job).value_or(!cancelled)) {
    progress.update(done(), "Slurm job " + job);
    // Long jobs are polled less often, to spare a shared controller.
    const double pause = cancelled ? 0.5 : std::clamp(seconds_since(start) / 20, 0.5, 60.0);
    for (const auto polled = Clock::now(); seconds_since(polled) < pause;) {
      if (interrupted() && !std::exchange(cancelled, true)) {
        ask({"scancel", job});
        break;
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
  }
}

}  // namespace

std::optional<std::string> live_slurm_job(const SweepFolder& folder) {
  std::string job;
  if (!(std::ifstream(job_file(folder)) >> job)) return std::nullopt;
  const std::optional<bool> queued = is_queued(job);
  if (!queued) {
    throw InputError(fmt::format("cannot tell whether Slurm job {} has ended; if it has, delete {}",
                                 job, job_file(folder).string()));
  }
  return *queued ? std::optional(job) : std::nullopt;
}

void run_on_slurm(const Sweep& sweep, const SlurmRequest& request) {
  std::optional<std::string> job = live_slurm_job(sweep.folder());
  if (job) {
    fmt::print(stderr, "Rejoining Slurm job {}\n", *job);
  } else if (auto rounds = sweep.missing(Ledger(sweep.folder().shards())); !rounds.empty()) {
    job = submit(sweep, std::move(rounds), request);
  }
  if (job) wait_until_gone(sweep, *job);
  if (!interrupted()) fs::remove(job_file(sweep.folder()));
}

void run_slurm_task(const Sweep& sweep, const fs::path& plan) {
  const char* const index = std::getenv("SLURM_ARRAY_TASK_ID");
  const Json share =
      Json::parse(std::ifstream(plan))
          .at(static_cast<std::size_t>(parse_integer(index ? index : "", 0, 1 << 30)));
  std::size_t taken = 0;
  const auto next = [&]() -> std::optional<Round> {
    if (taken == share.size()) return std::nullopt;
    const Json& round = share[taken++];
    return Round{round.at(0), round.at(1)};
  };
  sweep.work(Ledger(sweep.folder().shards()), next, [] {});
}

}  // namespace amk
