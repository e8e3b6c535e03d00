#include "core/xml/node.h"

#include <doctest/doctest.h>

#include <array>

namespace xlsx::test {
namespace {

TEST_SUITE_BEGIN("core");

TEST_CASE("a node is written back as it was read") {
  const std::string xml = "<?xml version='1.0'?>\n<a  b = '>' ><!-- <c> --><![CDATA[<d>]]>&#65;<e /></a >";
  Node document = Node::parse(xml);
  CHECK(document.to_xml() == xml);
  CHECK(document.child()->get("b") == ">");
  CHECK(document.child()->text() == "<d>A");
}

TEST_CASE("a new element takes its parent's prefix and its place in the schema") {
  constexpr auto kOrder = std::to_array<std::string_view>({"a", "b", "c"});
  Node root = Node::parse_element("<x:r><x:a/><x:c/></x:r>");
  root.ensure("b", kOrder).append("<d/>").set("e", "<");
  CHECK(root.to_xml() == R"(<x:r><x:a/><x:b><x:d e="&lt;"/></x:b><x:c/></x:r>)");
}

TEST_SUITE_END();

}  // namespace
}  // namespace xlsx::test
