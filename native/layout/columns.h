// The page is cut along its gutters into flows, each read from the top down.
#pragma once

#include "layout/lines.h"

namespace pincer::layout {

using Flow = std::vector<Line>;

// In reading order. The gaps between a table's columns are no gutters.
std::vector<Flow> findFlows(std::vector<Fragment> fragments, const RuleSet& level);

}  // namespace pincer::layout
