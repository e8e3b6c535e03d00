#include "ext/import/foreign_keys.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "core/base/text.h"

namespace xlsx {
namespace {

struct ForeignKey {
  std::string child_table;
  std::vector<std::string> child_columns;
  std::vector<std::string> parent_columns;
  std::string on_delete;
};

/// The foreign keys that are in force and refer to `table`.
std::vector<ForeignKey> references_to(sqlite3* db, const TableName& table) {
  std::vector<ForeignKey> keys;
  if (!checks_foreign_keys(db)) return keys;
  const std::string sql = fmt::format(
      R"(SELECT t.name, k.seq, k."from", k.on_delete,
           coalesce(k."to", (SELECT name FROM pragma_table_info(?1, ?2) WHERE pk = k.seq + 1), '')
         FROM {}.sqlite_schema AS t, pragma_foreign_key_list(t.name, ?2) AS k
         WHERE t.type = 'table' AND t.rootpage > 0 AND k."table" = ?1 COLLATE NOCASE
         ORDER BY t.name, k.id, k.seq)",
      quote_name(table.schema));
  for (Statement list(db, sql, {Value::of_text(table.name), Value::of_text(table.schema)}); list.step();) {
    if (list.value(1).integer == 0) keys.push_back({list.text(0), {}, {}, list.text(3)});
    keys.back().child_columns.push_back(list.text(2));
    keys.back().parent_columns.push_back(list.text(4));
  }
  return keys;
}

using Groups = std::vector<std::vector<std::size_t>>;

/// The strongly connected components of a graph, each after those that it leads to. This is Tarjan's search,
/// without recursion.
Groups components_of(const Groups& edges) {
  constexpr std::size_t kDone = SIZE_MAX;
  struct Step {
    std::size_t node;
    /// The node's place in `open`, from 1.
    std::size_t depth;
    std::size_t next_edge = 0;
  };
  // For each node, the least depth that it is known to reach; 0 until it is met.
  std::vector<std::size_t> low(edges.size());
  std::vector<std::size_t> open;
  std::vector<Step> path;
  Groups groups;
  const auto enter = [&](std::size_t node) {
    open.push_back(node);
    path.push_back({node, low[node] = open.size()});
  };
  for (std::size_t root = 0; root < edges.size(); ++root) {
    if (low[root] == 0) enter(root);
    while (!path.empty()) {
      Step& step = path.back();
      if (step.next_edge < edges[step.node].size()) {
        const std::size_t next = edges[step.node][step.next_edge];
        if (low[next] == 0) {
          enter(next);
        } else {
          low[step.node] = std::min(low[step.node], low[next]);
          ++step.next_edge;
        }
        continue;
      }
      if (low[step.node] == step.depth) {
        auto& group =
            groups.emplace_back(open.begin() + static_cast<std::ptrdiff_t>(step.depth - 1), open.end());
        open.resize(step.depth - 1);
        std::ranges::sort(group);
        for (const std::size_t node : group) low[node] = kDone;
      }
      path.pop_back();
    }
  }
  return groups;
}

}  // namespace

bool checks_foreign_keys(sqlite3* db) {
  Statement pragma(db, "PRAGMA foreign_keys");
  return pragma.step() && pragma.value(0).integer != 0;
}

void check_emptying(sqlite3* db, const TableName& table) {
  for (const ForeignKey& key : references_to(db, table)) {
    const bool acts = key.on_delete == "CASCADE" || key.on_delete.starts_with("SET");
    if (!acts || equals_ignoring_case(key.child_table, table.name)) continue;
    std::vector<std::string> tests;
    for (std::size_t i = 0; i < key.child_columns.size(); ++i)
      tests.push_back(
          fmt::format("p.{} = c.{}", quote_name(key.parent_columns[i]), quote_name(key.child_columns[i])));
    Statement child(db, fmt::format("SELECT 1 FROM {} AS c, {} AS p WHERE {}",
                                    TableName{table.schema, key.child_table}.to_sql(), table.to_sql(),
                                    join(tests, " AND ")));
    if (!child.step()) continue;
    fail(
        "replacing the rows of table {} would {} rows of table {}, whose foreign key has ON DELETE {}; "
        "nothing was changed, so set `if_exists` to upsert",
        quote_name(table.name), key.on_delete == "CASCADE" ? "delete" : "change", quote_name(key.child_table),
        key.on_delete);
  }
}

SelfReferences::SelfReferences(sqlite3* db, const TableName& table, const Definition& source) {
  const auto is_in_source = [&](const std::string& name) { return source.find(name) != nullptr; };
  for (const ForeignKey& key : references_to(db, table)) {
    if (equals_ignoring_case(key.child_table, table.name) &&
        std::ranges::all_of(key.child_columns, is_in_source) &&
        std::ranges::all_of(key.parent_columns, is_in_source)) {
      links_.push_back(
          {find_upsert_key(db, table, key.parent_columns, source), key_positions(key.child_columns, source)});
    }
  }
}

Groups SelfReferences::order(const std::vector<WaitingRow>& rows, const std::vector<TargetColumn>& targets,
                             Resources& resources) const {
  Groups edges(rows.size());
  std::vector<Value> key(targets.size());
  for (const Link& link : links_) {
    RepeatedKeys parents(link.parent, targets, resources);
    // A key may come again, and any of its rows may be the one that is taken. Each leads to the one before.
    std::vector<std::size_t> last_with_key(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      for (const KeyPart& part : link.parent) key[part.column] = rows[i].values[part.column].get();
      const auto first = parents.add(key, i);
      if (first) edges[i].push_back(last_with_key[*first]);
      last_with_key[first.value_or(i)] = i;
    }
    for (std::size_t i = 0; i < rows.size(); ++i) {
      for (std::size_t part = 0; part < link.child.size(); ++part)
        key[link.parent[part].column] = rows[i].values[link.child[part]].get();
      if (const auto first = parents.add(key, i)) edges[i].push_back(last_with_key[*first]);
      parents.undo_add();
    }
  }
  return components_of(edges);
}

}  // namespace xlsx
