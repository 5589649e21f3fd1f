#pragma once

#include <string_view>
#include <vector>

#include "frontends/dbt/shape/shapes.h"
#include "ide/completion.h"

namespace headwater::dbt {

/// What may stand at one place of dbt's YAML or config, by the shapes that also judge it.
class ShapeOffers {
 public:
  /// At a mapping of that record. `adapter` decides which of its cases count.
  ShapeOffers(std::string_view record, std::string_view adapter);

  void enter_member(std::string_view key);
  void enter_item();

  std::vector<ide::Completion> keys() const;
  /// The words that are taken, if there is a list of them.
  std::vector<ide::Completion> words() const;
  bool takes_booleans() const;

 private:
  void add(const shape::Record& record);
  void move_to(std::vector<const shape::Shape*> shapes);

  std::string_view adapter_;
  std::vector<const shape::Shape*> shapes_;
  std::vector<const shape::Field*> fields_;
};

}  // namespace headwater::dbt
