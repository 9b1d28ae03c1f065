// Rule 30 on a row of cells between two fixed zeros, split over MPI ranks that each have a GPU.
// A rank holds its own cells and one of each neighbour's; only those two cross to the host in a step.
#include <mpi.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <iostream>
#include <span>
#include <vector>

#include <fragpu/fragpu.hpp>

using namespace fragpu;

const std::size_t length = 100'003;
const int rule = 30, steps = 200;

/// The ranks of one machine take its hardware GPUs in turn. With none, each has a software one.
GPU gpu_of_this_rank() {
    MPI_Comm machine{};
    int place = 0;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_rank(machine, &place);
    MPI_Comm_free(&machine);
    const auto hardware = std::ranges::count(GPU::devices(), false, &DeviceInfo::software);  // Listed first.
    return hardware > 0 ? GPU({.device = place % hardware}) : GPU();
}

/// Sends cells[sent] to one rank, and takes cells[received] from another. From MPI_PROC_NULL, that is 0.
void exchange(GPUMemory<int>& cells, std::size_t sent, int to, std::size_t received, int from) {
    int outgoing = 0, incoming = 0;
    cells.read(std::span(&outgoing, 1), sent);
    MPI_Sendrecv(&outgoing, 1, MPI_INT, to, 0, &incoming, 1, MPI_INT, from, 0, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);
    cells.write({incoming}, received);
}

void simulate(int rank, int ranks) {
    const auto first_of = [ranks](int owner) { return length * unsigned(owner) / unsigned(ranks); };
    const std::size_t first = first_of(rank), size = first_of(rank + 1) - first;
    const int left = rank > 0 ? rank - 1 : MPI_PROC_NULL, right = rank + 1 < ranks ? rank + 1 : MPI_PROC_NULL;

    const GPU gpu = gpu_of_this_rank();
    const GPUProgram next = gpu.program("int rule, int cells[]", R"(
        int gpu(int i) { return (rule >> (4 * cells(i - 1) + 2 * cells(i) + cells(i + 1))) & 1; })");

    std::vector<int> mine(size);
    for (std::size_t i = 0; i < size; ++i) mine[i] = std::popcount((first + i) * (first + i)) % 2;
    GPUMemory<int> cells = gpu.zeros<int>(1 + size + 1);
    cells.write(mine, 1);
    for (int step = 0; step < steps; ++step) {
        exchange(cells, 1, left, size + 1, right);
        exchange(cells, size, right, 0, left);
        next.exec_into(cells, {{"rule", rule}, {"cells", cells}});
    }
    cells.read(mine, 1);

    // The checksum adds up the squares of the live cells' places.
    std::uint64_t live = 0, checksum = 0;
    for (std::size_t i = 0; i < size; ++i) {
        if (mine[i] == 0) continue;
        live += 1;
        checksum += (first + i) * (first + i);
    }
    MPI_Allreduce(MPI_IN_PLACE, &live, 1, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD);
    MPI_Allreduce(MPI_IN_PLACE, &checksum, 1, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD);
    if (rank == 0)
        std::cout << "ranks: " << ranks << "\nlive cells: " << live << "\nchecksum: " << checksum << '\n';
}

int main(int argc, char** argv) try {
    int rank = 0, ranks = 0, threading = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);  // GL drivers have threads.
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    simulate(rank, ranks);
    MPI_Finalize();
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return MPI_Abort(MPI_COMM_WORLD, 1);
}
