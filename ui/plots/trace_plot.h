#pragma once

#include "core/trial/recording.h"
#include "ui/plots/time_plot.h"

namespace zoo {

/// One kind of signal through a trial, with a row for each channel.
class TracePlot : public TimePlot {
    Q_OBJECT
public:
    enum class Kind { Sensors, Neurons, Joints, Torques };

    using TimePlot::TimePlot;

    void setTrial(std::shared_ptr<const Recording> trial, Kind kind);

protected:
    void paintData(QCPPainter& painter) override;

private:
    /// A column of a table, and the values that it has at the middle and the top of its row.
    struct Channel {
        const Recording::Table* table = nullptr;
        int column = 0;
        double middle = 0;
        double reach = 1;
    };
    struct Row {
        Channel value;
        std::optional<Channel> target;
        std::optional<int> sensor;
    };

    double torqueScale() const;
    Row motorRow(int motor, Kind kind) const;

    std::shared_ptr<const Recording> m_trial;
    std::vector<Row> m_rows;
};

} // namespace zoo
