#include "diagnostics/output_file.hpp"

#include <cerrno>
#include <system_error>
#include <utility>

#include "diagnostics/text.hpp"

namespace tickloop::diagnostics {

OutputFile::OutputFile(std::filesystem::path path)
    : path_(std::move(path)), file_(std::fopen(path_.c_str(), "we"), std::fclose) {
  if (!file_) fail(errno);
}

void OutputFile::write(std::string_view text) noexcept {
  if (error_ == 0 && std::fwrite(text.data(), 1, text.size(), file_.get()) != text.size()) error_ = errno;
}

void OutputFile::close() {
  if (std::fclose(file_.release()) != 0 && error_ == 0) error_ = errno;
  if (error_ != 0) fail(error_);
}

void OutputFile::fail(int error) const {
  throw std::system_error(error, std::generic_category(), "cannot write " + printable(path_.native()));
}

}  // namespace tickloop::diagnostics
