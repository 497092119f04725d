#include <amk/support/arguments.hpp>
#include <amk/support/output_folder.hpp>

#include <gtest/gtest.h>

#include <fstream>

namespace amk {
namespace {

namespace fs = std::filesystem;

class Folder : public testing::Test {
 protected:
  Folder() {
    std::string pattern = fs::temp_directory_path() / "amk-XXXXXX";
    scratch = mkdtemp(pattern.data());
    root = scratch / "out";
    fs::create_directory(root);
  }
  ~Folder() override { fs::remove_all(scratch); }

  void put(const std::string& name, const std::string& text) { std::ofstream(root / name) << text; }
  std::string get(const std::string& name) const { return contents_of(root / name); }
  void write(const std::string& name, const std::string& text) {
    OutputFolder folder(root);
    folder.add(name, text);
    folder.commit([](const std::string&) { return true; });
  }

  fs::path scratch;
  fs::path root;
};

TEST_F(Folder, TheRecordHoldsTheStandardChecksum) {
  write("a.cnf", "123456789");
  EXPECT_EQ(get(".amk-report"), "a.cnf\tcbf43926\n");
}

TEST_F(Folder, OnlyItsOwnUneditedFilesAreDeletedOrReplaced) {
  put("my.cnf", "mine");
  write("stale.cnf", "old");
  write("edited.cnf", "old");
  put("edited.cnf", "mine");
  write("new.cnf", "new");
  EXPECT_FALSE(fs::exists(root / "stale.cnf"));
  for (const char* name : {"my.cnf", "edited.cnf"}) {
    EXPECT_THROW(write(name, "new"), UsageError);
    EXPECT_EQ(get(name), "mine");
  }
  write("new.cnf", "newer");
  EXPECT_EQ(get("new.cnf"), "newer");
}

TEST_F(Folder, NothingShowsBeforeTheCommit) {
  OutputFolder folder(root);
  folder.add("a.cnf", "new");
  EXPECT_TRUE(fs::is_empty(root));
}

TEST_F(Folder, FilesOfTheFirstReleaseAreRecognisedAndOtherLinesKept) {
  put(".amk-report", "index.html\nreport.md\n");
  for (const char* name : {"index.html", "report.md", "best.cnf"}) put(name, "old");
  OutputFolder folder(root, [](const fs::path& file) { return file.filename() == "best.cnf"; });
  folder.add("best.cnf", "123456789");
  folder.commit([](const std::string& name) { return name == "index.html"; });
  EXPECT_FALSE(fs::exists(root / "index.html"));
  EXPECT_EQ(get(".amk-report"), "best.cnf\tcbf43926\nreport.md\n");
}

TEST_F(Folder, ARecordDoesNotReachOutOfItsFolder) {
  put("../outside", "mine");
  fs::create_directory_symlink(scratch, root / "link");
  put(".amk-report", "../outside\nlink/outside\n" + (scratch / "outside").string() + "\n");
  write("a.cnf", "new");
  EXPECT_EQ(get("../outside"), "mine");
}

TEST_F(Folder, LongNamesFitAndStayDistinct) {
  std::string stem;
  while (stem.size() < 250) stem += "é";
  const std::string name = fitting_name(stem + "a", ".best.cnf");
  EXPECT_NE(name, fitting_name(stem + "b", ".best.cnf"));
  EXPECT_EQ(name.find('~') % 2, 0);
  write(name, "new");
  EXPECT_EQ(get(name), "new");
  EXPECT_EQ(fitting_name("m", ".svg"), "m.svg");
}

}  // namespace
}  // namespace amk
