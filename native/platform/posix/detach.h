#pragma once

namespace pincer {

// Closes what the process inherited above `lastKept`, and makes it end with its host, even in mid-page.
void detachFromHost(int lastKept);

}  // namespace pincer
