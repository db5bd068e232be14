#pragma once

// Opening, reading and writing. Like the other file operations, these may run on any thread, and throw Failure.

#include <cstddef>
#include <span>
#include <vector>

#include "files/descriptors.hpp"
#include "files/place.hpp"

namespace tickloop::files {

/// Where in a file to read or write. A negative one means at the descriptor's own position, which then moves.
using Position = double;

/// The file, if the descriptor is the script's. It may be null.
OpenFile& use(const SharedFile& file, const char* syscall);
/// The same, for what reads its contents or changes it.
OpenFile& use(const SharedFile& file, const char* syscall, Need need);

SharedFile open(const Path& path, int flags, mode_t mode, const Blame& blame);
/// A file that a request is still using closes when that is done.
void close(SharedFile file);

std::size_t read(const SharedFile& file, std::span<std::byte> into, Position position);
/// Writes all of the data, unless it has written some by the time that it fails.
std::size_t write(const SharedFile& file, std::span<const std::byte> data, Position position);
std::vector<std::byte> read_to_end(const SharedFile& file);
std::vector<std::byte> read_file(const Path& path, int flags);
void write_all(const SharedFile& file, std::span<const std::byte> data);

void truncate(const SharedFile& file, double length);
void flush(const SharedFile& file, bool only_data);
/// `mode` has libuv's flags for copying.
void copy_file(const Path& from, const Path& to, int mode);

}  // namespace tickloop::files
