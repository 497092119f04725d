#include <amk/bench/study/job_array.hpp>
#include <amk/problems/random.hpp>
#include <amk/support/durable_file.hpp>
#include <amk/support/interrupt.hpp>
#include <amk/support/process.hpp>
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
  // A user's defaults for these commands would hide the job, spare it, or hold back its number.
  for (const char* prefix : {"SQUEUE_", "SCANCEL_"}) unset_variables(prefix);
  unsetenv("SBATCH_WAIT");
  const Descriptor output = Descriptor::scratch_file();
  if (wait_for(start_program(command, {-1, output.number(), -1})).exit_code != 0)
    return std::nullopt;
  return output.contents();
}

struct SlurmJob {
  std::string number;
  /// Empty for the default one.
  std::string cluster;

  /// From the last line that reads `NUMBER` or `NUMBER;CLUSTER`. A site's sbatch may say more.
  static std::optional<SlurmJob> find_in(const std::string& text) {
    std::optional<SlurmJob> job;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
      const std::string number = line.substr(0, line.find(';'));
      if (number.empty() || number.find_first_not_of("0123456789") != std::string::npos) continue;
      job = {number, line.substr(std::min(line.size(), number.size() + 1))};
    }
    return job;
  }

  std::string line() const { return number + (cluster.empty() ? "" : ";") + cluster + "\n"; }

  std::optional<std::string> ask_its_cluster(std::vector<std::string> command) const {
    if (!cluster.empty()) command.insert(command.begin() + 1, "--clusters=" + cluster);
    return ask(command);
  }

  /// Nothing if Slurm did not answer. Asking for the job itself would fail once it is forgotten.
  std::optional<bool> is_queued() const {
    const auto listing = ask_its_cluster(
        {"squeue", "--noheader", "--all", "--format=%F", "--user", std::to_string(getuid())});
    if (!listing) return std::nullopt;
    std::istringstream jobs(*listing);
    return std::count(std::istream_iterator<std::string>(jobs), {}, number) > 0;
  }
};

fs::path job_file(const fs::path& folder) { return folder / "job"; }

std::optional<SlurmJob> job_in(const fs::path& file) {
  const std::string text = contents_of(file);
  const auto job = SlurmJob::find_in(text);
  return job && job->line() == text ? job : std::nullopt;
}

std::optional<SlurmJob> live_job(const fs::path& folder) {
  const auto job = job_in(job_file(folder));
  if (!job) return std::nullopt;
  const std::optional<bool> queued = job->is_queued();
  if (!queued) {
    throw InputError(fmt::format("cannot tell whether Slurm job {} has ended; if it has, delete {}",
                                 job->number, job_file(folder).string()));
  }
  return *queued ? job : std::nullopt;
}

void refuse_foreign_slurm_files(const fs::path& folder) {
  refuse_if_foreign(job_file(folder), [](const fs::path& file) { return bool(job_in(file)); });
  refuse_if_foreign(folder / "plan.json", [](const fs::path& file) {
    const std::string plan = contents_of(file);
    if (plan.starts_with(R"([[{")")) return true;
    return plan.starts_with("[[[") && plan.find_first_not_of("[],0123456789") == std::string::npos;
  });
  refuse_if_foreign(folder / "task.sh", [](const fs::path& file) {
    const std::string script = contents_of(file);
    return script.starts_with("#!/bin/sh\ncd ") && script.find(task_flag) != std::string::npos;
  });
}

/// Writes each task's share of the work, and the script that every task runs.
void write_tasks(const fs::path& folder, std::vector<Json> pieces, std::size_t tasks) {
  fs::create_directories(folder);
  // Dealt from a shuffle, each task gets its share of the slow pieces.
  Random(1).shuffle(pieces);
  Json plan = Json::array();
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    plan[index % tasks].push_back(pieces[index]);
  }
  replace_file(folder / "plan.json", to_text(plan));
  std::vector<std::string> command = own_command_line();
  command.insert(command.begin() + 2,
                 fmt::format("{}={}", task_flag, (folder / "plan.json").string()));
  replace_file(folder / "task.sh",
               fmt::format("#!/bin/sh\ncd {} && exec {}\n", shell_line({fs::current_path()}),
                           shell_line(command)));
}

/// The `%N` of the user's own --array, which caps the tasks that run at once. Its indices are ours
/// to choose.
std::string throttle_of(const std::vector<std::string>& options) {
  const char* const by_default = std::getenv("SBATCH_ARRAY_INX");
  std::string array = by_default ? by_default : "";
  for (std::size_t index = 0; index < options.size(); ++index) {
    const std::string& word = options[index];
    // sbatch takes --ar for --array, too.
    if (!word.starts_with("-a") && !word.starts_with("--ar")) continue;
    const bool value_follows =
        word == "-a" || (word.starts_with("--") && word.find('=') == std::string::npos);
    array = value_follows && index + 1 < options.size() ? options[++index] : word;
  }
  return array.substr(std::min(array.find('%'), array.size()));
}

SlurmJob submit(const fs::path& folder, std::vector<Json> pieces, const SlurmRequest& request) {
  const std::size_t tasks = std::min(pieces.size(), static_cast<std::size_t>(request.tasks));
  write_tasks(folder, std::move(pieces), tasks);

  // Slurm would read a % in the folder's name as a pattern.
  std::string logs;
  for (const char letter : folder.string()) logs.append(letter == '%' ? 2 : 1, letter);
  std::vector<std::string> sbatch{"sbatch", "--job-name=amk-" + own_command_line().at(1),
                                  "--output=" + logs + "/%A_%a.log"};
  sbatch.insert(sbatch.end(), request.sbatch_options.begin(), request.sbatch_options.end());
  const std::string array =
      fmt::format("--array=0-{}{}", tasks - 1, throttle_of(request.sbatch_options));
  sbatch.insert(sbatch.end(), {"--parsable", array, folder / "task.sh"});
  const auto job = SlurmJob::find_in(ask(sbatch).value_or(""));
  if (!job) throw InputError("sbatch did not take the job");
  replace_file(job_file(folder), job->line());
  fmt::print(stderr, "Slurm job {}: {} tasks, with logs in {}\n", job->number, tasks,
             folder.string());
  return *job;
}

void wait_until_gone(const SlurmJob& job, const OnPoll& on_poll) {
  const Clock::time_point start = Clock::now();
  bool cancelled = false;
  // A controller that does not answer is asked again: silence must not pass for the job's end.
  while (job.is_queued().value_or(!cancelled)) {
    on_poll("Slurm job " + job.number);
    // Long jobs are polled less often, to spare a shared controller.
    const double pause = cancelled ? 0.5 : std::clamp(seconds_since(start) / 20, 0.5, 60.0);
    for (const auto polled = Clock::now(); seconds_since(polled) < pause;) {
      if (interrupted() && !std::exchange(cancelled, true)) {
        job.ask_its_cluster({"scancel", job.number});
        break;
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
  }
}

}  // namespace

void require_no_live_job(const fs::path& folder) {
  if (const auto job = live_job(folder)) {
    throw InputError(fmt::format("{}: Slurm job {} is running here; add --slurm to rejoin it",
                                 folder.parent_path().string(), job->number));
  }
}

void run_job_array(const fs::path& folder, const SlurmRequest& request,
                   const std::function<std::vector<Json>()>& missing, const OnPoll& on_poll) {
  refuse_foreign_slurm_files(folder);
  std::optional<SlurmJob> job = live_job(folder);
  if (job) {
    fmt::print(stderr, "Rejoining Slurm job {}\n", job->number);
  } else if (std::vector<Json> pieces = missing(); !pieces.empty()) {
    job = submit(fs::absolute(folder), std::move(pieces), request);
  }
  if (job) wait_until_gone(*job, on_poll);
  if (!interrupted()) fs::remove(job_file(folder));
}

Json task_share(const fs::path& plan) {
  const char* const index = std::getenv("SLURM_ARRAY_TASK_ID");
  return Json::parse(std::ifstream(plan))
      .at(static_cast<std::size_t>(parse_integer(index ? index : "", 0, 1 << 30)));
}

std::vector<std::string> own_command_line() {
  std::vector<std::string> words;
  std::ifstream file("/proc/self/cmdline");
  for (std::string word; std::getline(file, word, '\0');) words.push_back(word);
  words.at(0) = fs::read_symlink("/proc/self/exe");
  return words;
}

}  // namespace amk
