# What the project needs, and how to get it. Sourced by ./run.

build_packages=(
  g++ cmake ninja-build ccache git
  libz3-dev libcadical-dev libbenchmark-dev libfmt-dev nlohmann-json3-dev libcli11-dev
  libboost-iostreams-dev libgmp-dev libgtest-dev libgmock-dev librapidcheck-dev
  python3-scipy python3-matplotlib python3-jinja2 zlib1g-dev liblzma-dev libzstd-dev
  python3-dev pybind11-dev coinor-libclp-dev libblas-dev
)
wheel_packages=(python3-pip python3-setuptools python3-wheel)
test_packages=(
  python3-pip python3-pytest python3-pytest-xdist python3-selenium libbenchmark-tools minisat cryptominisat
  minizinc xz-utils bzip2 slurmctld slurmd slurm-client munge iproute2 util-linux procps
  texlive-latex-base texlive-latex-recommended poppler-utils
)
# Ubuntu's Chromium is a snap. It cannot read the tests' files, nor be installed without snapd.
grep -qs '^ID.*ubuntu' /etc/os-release || test_packages+=(chromium chromium-driver)
lint_packages=(clang-format-19 clang-tidy-19 mypy)

as_root() {
  if [[ $EUID == 0 ]]; then "$@"; else sudo "$@"; fi
}

apt_install() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu: use ./run --current, which needs micromamba or conda." >&2
    exit 2
  fi
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  [[ ${#missing[@]} -gt 0 ]] || return 0
  echo "Installing: ${missing[*]}" >&2
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Makes the environment of a specification in a folder, unless it is already that.
conda_install() {
  local folder=$PWD/$1 specification=$2 conda
  ! cmp -s "$specification" "$folder/installed.yml" || return 0
  if ! conda=$(type -P micromamba mamba conda | head -1) && [[ -z $conda ]]; then
    echo "$specification needs micromamba, mamba or conda on the PATH." >&2
    exit 2
  fi
  echo "Installing $specification in $1" >&2
  rm -rf "$folder"
  "$conda" env create -y -q -p "$folder" -f "$specification" >&2
  cp "$specification" "$folder/installed.yml"
}

# The same for a file of pip's requirements, and one interpreter.
pip_install() {
  local folder=$1 requirements=$2 interpreter=$3 wanted
  wanted=$("$interpreter" --version && cat "$requirements")
  [[ $wanted != "$(cat "$folder/installed.txt" 2>/dev/null)" ]] || return 0
  echo "Installing $requirements in $folder" >&2
  rm -rf "$folder"
  PIP_ROOT_USER_ACTION=ignore "$interpreter" -m pip install -q --no-deps \
    --target "$folder" -r "$requirements" >&2
  echo "$wanted" >"$folder/installed.txt"
}

# Compiles VeriPB, which checks the tests' proofs, into build/checker/bin, unless it is there.
install_checker() {
  local folder=$PWD/build/checker version=3.0.2
  [[ $("$folder/bin/veripb" --version 2>/dev/null) != *"$version"* ]] || return 0
  conda_install build/rust scripts/rust.yml
  echo "Installing veripb $version in build/checker" >&2
  # The tests' proofs are short, so a quick compile saves more than a quick checker would.
  PATH=$PWD/build/rust/bin:$PATH CARGO_PROFILE_RELEASE_LTO=off CARGO_PROFILE_RELEASE_OPT_LEVEL=1 \
    cargo install -q --locked --root "$folder" "veripb@$version" >&2
  rm -rf build/rust
}
