// The text of the file of routes that docs/tuning.md describes.
#pragma once

#include "choice.hpp"

namespace clients::bench {

// `origin` becomes a comment. It throws if the choices say nothing, so that they replace no file.
std::string routes_text(const std::string& backend, const std::string& origin,
                        const std::vector<Choice>& choices);

}  // namespace clients::bench
