// Forked processes share what their descriptors refer to: a pipe's contents, a file's position, an epoll's list.
// So each copy gets new ones, in the state that the snapshot's were in.
#pragma once

// Those below `for_the_case` stand in for a case's own. Gives up on any kind that cannot be made again.
void record_descriptors(int for_the_case, int control);

void remake_descriptors(const int* of_the_case);
