# Sourced by the scripts: installs what is missing, and builds.
# shellcheck shell=bash
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Takes pairs of a package and what shows that it is there: a program's name or a file's path.
install_missing() {
  local missing=() as_root=()
  while (($# > 0)); do
    if ! [[ $2 == /* && -e $2 ]] && ! command -v "$2" >/dev/null; then missing+=("$1"); fi
    shift 2
  done
  ((${#missing[@]} > 0)) || return 0
  if ! command -v apt-get >/dev/null; then
    echo "error: install this system's equivalents of: ${missing[*]}" >&2
    exit 1
  fi
  echo "Installing missing packages: ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null || exit 1
}

tools=${XDG_CACHE_HOME:-$HOME/.cache}/sparsebridge
# shellcheck disable=SC2034 # The scripts that source this file use it.
cuda_packages=(cuda-nvcc-impl cuda-cudart-dev cuda-cudart-static cuda-cccl libcusparse-dev)

# Installs conda-forge's packages $3... in $tools/$1, unless the file $2 is there.
install_from_conda() {
  if [[ -e $tools/$1/$2 ]]; then return; fi
  if ! command -v micromamba >/dev/null; then
    echo "error: install micromamba, which fetches these from conda-forge: ${*:3}" >&2
    exit 1
  fi
  micromamba create --yes --quiet --prefix "$tools/$1" --override-channels --channel conda-forge "${@:3}"
}

# Whether apt offers the package $1 in a version that starts with the pattern $2.
apt_offers() { LC_ALL=C apt-cache policy "$1" 2>/dev/null | grep -E "Candidate: $2" >/dev/null; }

# Fails if the toolkit of the backend $1 is neither here nor in this system's packages.
install_toolkit() {
  case $1 in
    amd)
      if [[ -d ${ROCM_PATH:-/opt/rocm} ]]; then return; fi
      # Some distributions keep ROCm under /usr, with or without apt.
      if command -v hipcc >/dev/null && [[ -d /usr/include/rocsparse ]]; then return; fi
      apt_offers librocsparse-dev '[0-9]' || return
      install_missing hipcc hipcc librocsparse-dev /usr/include/rocsparse
      ;;
    nvidia)
      if command -v nvcc >/dev/null || [[ -d ${CUDAToolkit_ROOT:-/usr/local/cuda} ]]; then return; fi
      apt_offers nvidia-cuda-toolkit '1[2-9]' && install_missing nvidia-cuda-toolkit nvcc
      ;;
  esac
}

# Sets `backend` to SPARSEBRIDGE_BACKEND, or to the one found, and installs what it needs.
prepare() {
  install_missing g++ g++ make make cmake cmake \
    libgtest-dev /usr/include/gtest libcli11-dev /usr/include/CLI \
    nlohmann-json3-dev /usr/include/nlohmann
  backend=${SPARSEBRIDGE_BACKEND:-auto}
  if [[ $backend == auto ]]; then backend=$(cmake -P "$root/cmake/ChooseBackend.cmake"); fi
  if ! [[ $backend =~ ^(amd|nvidia|host)$ ]]; then
    echo "error: SPARSEBRIDGE_BACKEND is \"$backend\", but must be auto, amd, nvidia or host" >&2
    exit 1
  fi
  # A backend that was asked for by name goes on to CMake, whose message says what to install.
  if ! install_toolkit "$backend" && [[ ${SPARSEBRIDGE_BACKEND:-auto} == auto ]]; then
    echo "An $backend GPU was found, but not its toolkit (see docs/building.md): using the CPU." >&2
    backend=host
  fi
}

# Builds the target $2 of the preset $1. It is silent when that is quick and succeeds.
build() {
  local folder=$root/build/$1 output
  [[ -e $folder/bin/sparsebridge-bench && $2 != all ]] || echo "Building in build/$1 ..." >&2
  if ! output=$(cmake -S "$root" --preset "$1" 2>&1 &&
    cmake --build "$folder" --target "$2" --parallel "$(nproc)" 2>&1); then
    echo "$output" >&2
    exit 1
  fi
}

# Runs the tests of the preset $1, and passes the other arguments to ctest. If SPARSEBRIDGE_JUNIT
# names a folder, JUnit XML goes into its subfolder $1: ctest.xml, and a file per GoogleTest run.
run_tests() (
  local reports=()
  if [[ -n ${SPARSEBRIDGE_JUNIT:-} ]]; then
    local folder
    folder=$(realpath -m "$SPARSEBRIDGE_JUNIT/$1") # The tests run in another folder.
    mkdir -p "$folder" || exit
    rm -f "$folder"/ctest.xml "$folder"/sparsebridge-*.xml # GoogleTest would add to an earlier run's.
    export GTEST_OUTPUT=xml:$folder/
    reports=(--output-junit "$folder/ctest.xml")
  fi
  # Verbose, so that GoogleTest's own count of passed and skipped tests shows.
  exec ctest --test-dir "$root/build/$1" --verbose --no-tests=error "${reports[@]}" "${@:2}"
)
