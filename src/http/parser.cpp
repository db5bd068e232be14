#include "http/parser.hpp"

#include <algorithm>

namespace tickloop::http {
namespace {

constexpr std::size_t kMaxExtensionsSize = std::size_t{16} * 1024;
constexpr std::string_view kQuery = "QUERY";

void allow_everything(llhttp_t& state) {
  llhttp_set_lenient_headers(&state, 1);
  llhttp_set_lenient_chunked_length(&state, 1);
  llhttp_set_lenient_keep_alive(&state, 1);
  llhttp_set_lenient_transfer_encoding(&state, 1);
#if LLHTTP_VERSION_MAJOR >= 9
  llhttp_set_lenient_version(&state, 1);
  llhttp_set_lenient_optional_lf_after_cr(&state, 1);
  llhttp_set_lenient_optional_cr_before_lf(&state, 1);
  llhttp_set_lenient_optional_crlf_after_chunk(&state, 1);
  llhttp_set_lenient_spaces_after_chunk_size(&state, 1);
#endif
}

bool is_named(std::string_view name, std::string_view lower_case) {
  return name.size() == lower_case.size() &&
         std::ranges::equal(name, lower_case, {}, [](char letter) { return letter | ('a' - 'A'); });
}

bool status_forbids_body(int status) {
  return status / 100 == 1 || status == HTTP_STATUS_NO_CONTENT || status == HTTP_STATUS_NOT_MODIFIED;
}

}  // namespace

Parser::Parser(bool reads_requests, std::size_t max_head_size, Leniency leniency)
    : max_head_size_(max_head_size), leniency_(leniency) {
  llhttp_init(&state_, reads_requests ? HTTP_REQUEST : HTTP_RESPONSE, &callbacks());
  state_.data = this;
  if (leniency == Leniency::insecure) allow_everything(state_);
}

const llhttp_settings_t& Parser::callbacks() {
  constexpr llhttp_data_cb kAddText = [](llhttp_t* state, const char* at, std::size_t size) {
    return of(state).add_text({at, size});
  };
  constexpr llhttp_data_cb kAddExtension = [](llhttp_t* state, const char* /*at*/, std::size_t size) {
    return of(state).add_extension(size);
  };

  static const llhttp_settings_t settings = [&] {
    llhttp_settings_t all{};
    all.on_url = all.on_status = all.on_header_field = all.on_header_value = kAddText;
    all.on_url_complete = [](llhttp_t* state) { return of(state).end_item(); };
    all.on_status_complete = [](llhttp_t* state) {
      const bool has_three_digits = state->status_code >= HTTP_STATUS_CONTINUE;
      return has_three_digits ? of(state).end_item() : of(state).fail({"HPE_INVALID_STATUS", "Invalid status code"});
    };
    all.on_header_field_complete = [](llhttp_t* state) { return of(state).end_name(); };
    all.on_header_value_complete = [](llhttp_t* state) { return of(state).end_value(); };
    all.on_chunk_extension_name = all.on_chunk_extension_value = kAddExtension;
    all.on_method_complete = [](llhttp_t* state) {
      std::string& text = of(state).text_;
      if (text.empty()) text = llhttp_method_name(static_cast<llhttp_method_t>(state->method));
      return of(state).end_item();
    };
    all.on_chunk_header = [](llhttp_t* state) {
      of(state).extensions_size_ = 0;
      return 0;
    };
    all.on_headers_complete = [](llhttp_t* state) { return of(state).stop_at(Event::head); };
    all.on_message_complete = [](llhttp_t* state) { return of(state).stop_at(Event::end); };
    all.on_body = [](llhttp_t* state, const char* at, std::size_t size) {
      if (size == 0) return 0;
      of(state).step_.body = {at, size};
      return of(state).stop_at(Event::body);
    };
    return all;
  }();
  return settings;
}

Parser::Step Parser::next(std::string_view bytes) {
  if (step_.event == Event::fault) return {.event = Event::fault};
  if (step_.event == Event::head || step_.event == Event::end) {
    text_.clear();
    head_size_ = 0;
  }
  step_ = {};
  std::string_view rest = bytes;
  if ((in_message_ || begin_message(rest)) && read_query_method(rest)) run(rest);
  step_.consumed = bytes.size() - rest.size();
  return step_;
}

bool Parser::begin_message(std::string_view& bytes) {
  bytes.remove_prefix(std::min(bytes.find_first_not_of("\r\n"), bytes.size()));
  if (bytes.empty()) return false;
  if (is_closed_) {
    bytes.remove_prefix(1);
    fail({"HPE_CLOSED_CONNECTION", "Data after `Connection: close`"});
    return false;
  }
  llhttp_reset(&state_);
  in_message_ = true;
  has_length_ = has_coding_ = false;
  const bool is_request = state_.type == HTTP_REQUEST;
  framing_ = Framing(is_request ? Framing::Line::request : Framing::Line::status);
  if (!is_request) text_ = "\n";
  if (is_request && bytes.front() == kQuery.front()) rest_of_method_ = kQuery;
  return true;
}

// llhttp is shown another method that is framed in the same way.
bool Parser::read_query_method(std::string_view& bytes) {
  if (rest_of_method_.empty()) return true;
  for (; !rest_of_method_.empty(); rest_of_method_.remove_prefix(1), bytes.remove_prefix(1)) {
    if (bytes.empty()) return false;
    if (bytes.front() != rest_of_method_.front()) {
      fail({"HPE_INVALID_METHOD", "Invalid method encountered"});
      return false;
    }
  }
  text_ = kQuery;
  constexpr std::string_view kStandIn = "POST";
  llhttp_execute(&state_, kStandIn.data(), kStandIn.size());
  return true;
}

void Parser::run(std::string_view& bytes) {
  // llhttp takes a null pointer to mean that no item is open.
  if (bytes.empty()) bytes = "";
  llhttp_resume(&state_);
  const llhttp_errno_t result = llhttp_execute(&state_, bytes.data(), bytes.size());
  const char* const stop = result == HPE_OK ? bytes.end() : llhttp_get_error_pos(&state_);
  const std::string_view used(bytes.begin(), stop);
  bytes.remove_prefix(used.size());
  if (result != HPE_OK && step_.event == Event::none) fail({llhttp_errno_name(result), state_.reason});
  if (leniency_ != Leniency::insecure) check_framing(used, bytes);

  if (step_.event == Event::head) {
    if ((state_.flags & F_CHUNKED) != 0) framing_.expect(Framing::Line::chunk_size);
    if (status_forbids_body(status())) skip_body();
  } else if (step_.event == Event::end) {
    in_message_ = false;
    is_closed_ = !keeps_alive() && leniency_ != Leniency::insecure;
  }
}

// A body event ends with its body, so the framing is all that comes before.
void Parser::check_framing(std::string_view used, std::string_view& bytes) {
  if (!step_.body.empty()) used = {used.begin(), step_.body.begin()};
  // If llhttp stopped short of a line feed, that may be the cause.
  if (step_.event == Event::fault && bytes.starts_with('\n')) used = {used.begin(), bytes.begin() + 1};
  if (const std::optional<Fault> fault = framing_.check(used)) {
    bytes = {used.begin(), bytes.end()};
    fail(*fault);
  }
}

Parser::Event Parser::finish() {
  if (step_.event == Event::fault) return Event::fault;
  if (!in_message_) return Event::none;
  text_.clear();
  if (state_.finish == HTTP_FINISH_SAFE_WITH_CB) {
    in_message_ = false;
    is_closed_ = true;
    return Event::end;
  }
  fail({"HPE_INVALID_EOF_STATE", "Invalid EOF state"});
  return Event::fault;
}

void Parser::skip_body() {
  state_.flags |= F_SKIPBODY;
}

// llhttp's one switch for values loosens names too, so it is on only within a value.
void Parser::relax(bool in_value) {
  if (leniency_ == Leniency::relaxed) llhttp_set_lenient_headers(&state_, in_value ? 1 : 0);
}

int Parser::add_text(std::string_view part) {
  head_size_ += part.size();
  if (head_size_ >= max_head_size_) return fail({"HPE_HEADER_OVERFLOW", "Header overflow"});
  if (std::ranges::all_of(part, [](unsigned char byte) { return byte < 0x80; })) {
    text_ += part;
    return 0;
  }
  for (const unsigned char byte : part) {
    if (byte >= 0x80) text_ += static_cast<char>(0xC0U | (byte >> 6U));
    text_ += static_cast<char>(byte < 0x80 ? byte : byte & 0xBFU);
  }
  return 0;
}

int Parser::end_item() {
  text_ += '\n';
  return 0;
}

std::string_view Parser::open_item() const {
  return std::string_view(text_).substr(text_.rfind('\n') + 1);
}

// llhttp 8 overlooks an empty name, a length among the trailers, and a length beside an empty coding.
int Parser::end_name() {
  relax(true);
  const std::string_view name = open_item();
  const bool is_length = is_named(name, "content-length");
  in_coding_ = is_named(name, "transfer-encoding");
  has_length_ |= is_length;
  has_coding_ |= in_coding_;
  if (leniency_ == Leniency::insecure) return end_item();
  if (name.empty()) return fail({"HPE_INVALID_HEADER_TOKEN", "Invalid header token"});
  if (is_length && has_coding_) {
    return fail({"HPE_INVALID_CONTENT_LENGTH", "Content-Length can't be present with Transfer-Encoding"});
  }
  if (in_coding_ && has_length_) {
    return fail({"HPE_INVALID_TRANSFER_ENCODING", "Transfer-Encoding can't be present with Content-Length"});
  }
  return end_item();
}

int Parser::end_value() {
  relax(false);
  text_.erase(text_.find_last_not_of(" \t") + 1);
  if (in_coding_ && open_item().empty() && leniency_ != Leniency::insecure) {
    return fail({"HPE_INVALID_TRANSFER_ENCODING", "Empty Transfer-Encoding"});
  }
  return end_item();
}

int Parser::add_extension(std::size_t size) {
  extensions_size_ += size;
  if (extensions_size_ <= kMaxExtensionsSize) return 0;
  return fail({"HPE_CHUNK_EXTENSIONS_OVERFLOW", "Chunk extensions overflow"});
}

int Parser::stop_at(Event event) {
  step_.event = event;
  if (text_.ends_with('\n') && event != Event::body) text_.pop_back();
  return HPE_PAUSED;
}

int Parser::fail(Fault fault) {
  step_.event = Event::fault;
  fault_ = fault;
  return HPE_USER;
}

}  // namespace tickloop::http
