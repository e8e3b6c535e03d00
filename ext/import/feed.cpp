#include "ext/import/feed.h"

#include <algorithm>
#include <atomic>

#include "ext/table/module.h"

namespace xlsx {
namespace {

class Portion final : public RowStream {
 public:
  explicit Portion(Feed& feed) : feed_(feed), left_(feed.portion) {
    values_.resize(feed.rows->values().size());
  }

  bool next() override {
    if (left_-- == 0) return false;
    try {
      feed_.is_at_end = !feed_.rows->next();
    } catch (...) {
      feed_.failure = std::current_exception();
      throw;
    }
    std::copy(feed_.rows->values().begin(), feed_.rows->values().end(), values_.begin());
    return !feed_.is_at_end;
  }

 private:
  Feed& feed_;
  std::uint64_t left_;
};

class FeedTable final : public Table {
 public:
  FeedTable(std::shared_ptr<Connection> connection, Feed& feed, std::size_t column_count)
      : Table(std::move(connection), {"", "xlsx_import"}), feed_(feed) {
    for (std::size_t i = 0; i < column_count; ++i) columns_.push_back({fmt::format("c{}", i), ""});
  }

  std::unique_ptr<RowStream> open(const Request& /*request*/, Job& /*job*/) override {
    if (feed_.rows == nullptr) fail("{} is for xlsx_import alone", feed_.name());
    return std::make_unique<Portion>(feed_);
  }

 private:
  Feed& feed_;
};

std::atomic<std::uint64_t> last_feed_number = 0;

}  // namespace

Feed::Feed(const std::shared_ptr<Connection>& connection, std::size_t column_count)
    : db_(connection->db()), name_(fmt::format("xlsx_import_{}", ++last_feed_number)) {
  add_table(db_, name_, [this, connection, column_count] {
    return std::make_unique<FeedTable>(connection, *this, column_count);
  });
}

Feed::~Feed() { remove_table(db_, name_); }

}  // namespace xlsx
