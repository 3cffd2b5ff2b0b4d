#pragma once

#include <span>
#include <string>
#include <vector>

namespace zoo {

using Genome = std::vector<float>;

/// One axis of a map: a number that tells one behaviour from another.
struct Descriptor {
    std::string name;  ///< For tables: "duty_front_left_foot", "energy".
    std::string label; ///< For an axis: "front left foot", "motors' work (J)".
    double low = 0;
    double high = 1;
    int bins = 1;

    /// Values beyond the range fall in the end bins.
    int binOf(double value) const;
    /// The lower edge of a bin.
    double edge(int bin) const { return low + (high - low) * bin / bins; }
};

/// The best genome that has been found for one cell.
struct Elite {
    int cell = 0;
    double fitness = 0; ///< The mean of its retests. The trial that singled it out is not among them.
    int retests = 0;
    int generation = 0;             ///< In which it took the cell.
    std::vector<float> descriptors; ///< As they were then.
    std::string behaviour;          ///< A name such as "trot". Empty if it has none.
    Genome genome;
};

/// A grid over some descriptors, and an elite for each cell that has been reached.
struct EliteMap {
    std::vector<Descriptor> descriptors;
    std::vector<Elite> elites; ///< In the order of their cells.

    int cellCount() const;
    /// Cells count from 0, and the last descriptor's bin changes fastest.
    int cellAt(std::span<const int> bins) const;
    std::vector<int> binsOf(int cell) const;
    /// The cell that these values of the descriptors fall in.
    int cellOf(std::span<const float> values) const;

    /// Null if the cell is empty.
    const Elite* find(int cell) const;
    /// Gives it its cell, in place of any other.
    void place(Elite elite);
    /// The fittest first.
    std::vector<const Elite*> ranked() const;
    /// Those that no other beats both in fitness and in a lower value of one descriptor, the lowest first.
    std::vector<const Elite*> front(int descriptor) const;
};

} // namespace zoo
