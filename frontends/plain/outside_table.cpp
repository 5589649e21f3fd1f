#include "frontends/plain/outside_table.h"

#include "project/sources/source_tables.h"

namespace headwater::plain {

semantic::TableAnswer find_outside_table(const project::ImportedSchemas& imported,
                                         const semantic::Dialect& dialect, const semantic::ObjectName& name,
                                         engine::View& view) {
  view.reader().read({.kind = engine::Key::Kind::kImported, .name = name.parts.back().lower()});
  semantic::TableAnswer answer = engine::undeclared_table(name);
  if (const project::ListedTable* const table = imported.find(answer.id, project::address_of(name.parts))) {
    answer.schema = std::make_shared<const semantic::Schema>(imported.schema_of(*table, dialect));
    answer.help = project::kImportAgain;
  }
  return answer;
}

}  // namespace headwater::plain
