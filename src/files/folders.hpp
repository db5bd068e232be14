#pragma once

// Folders, and the entries in them.

#include <optional>
#include <string>

#include "files/descriptors.hpp"
#include "files/place.hpp"

namespace tickloop::files {

/// Entries as one text, which is much cheaper to hand to script than an array. Each is the digit of its
/// uv_dirent_type_t, its name and a slash.
using Listing = std::string;

/// In order of their names.
Listing list_folder(const Path& path);
/// Some more of an open folder's entries, in the system's order. Empty at the end.
Listing read_folder(const SharedFile& folder);

void make_folder(const Path& path, mode_t mode);
/// Makes those that hold it too. Gives the first that it made.
std::optional<std::string> make_folders(const Path& path, mode_t mode);
/// Gives its path, which is the prefix and six random characters.
std::string make_temporary_folder(const Path& prefix);

void rename(const Path& from, const Path& to);
void make_hard_link(const Path& existing, const Path& link);
void make_symbolic_link(const std::string& target, const Path& link);

void remove_file(const Path& path);
void remove_folder(const Path& path);
/// Removes a file, or a folder with all that it holds, and follows no link. What is gone already is no failure.
void remove_tree(const Path& path);

void change_directory(WorkingDirectory& directory, const Path& path);

}  // namespace tickloop::files
