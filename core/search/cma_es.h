#pragma once

#include "core/support/random.h"

#include <Eigen/Core>

#include <span>
#include <vector>

namespace zoo {

/// The covariance matrix adaptation evolution strategy (CMA-ES): a normal distribution that moves towards its
/// best samples, and learns their shape. The constants are those of Hansen's tutorial (2016), with positive
/// weights only. It samples through the covariance's Cholesky factor (Krause, Arbonès & Igel, 2016).
class CmaEs {
public:
    /// `Diagonal` learns only each variable's own scale (Ros & Hansen, 2008). A sample then costs time in
    /// proportion to the variables, not to their square.
    enum class Form { Full, Diagonal };

    /// `deviations` are those of the first samples.
    CmaEs(Eigen::VectorXd mean, const Eigen::VectorXd& deviations, Form form);

    /// A column for each. Nothing that `save` gives changes.
    Eigen::MatrixXd ask(int samples, Random& random);
    /// Their scores, of which higher is better. It needs at least two.
    void tell(std::span<const double> scores);

    const Eigen::VectorXd& mean() const { return m_mean; }

    void save(std::vector<double>& memory) const;
    /// Takes from the front of `memory` what `save` added.
    void restore(std::span<const double>& memory);

private:
    Form m_form;
    Eigen::VectorXd m_mean;
    double m_stepSize = 1;
    Eigen::VectorXd m_stepPath;       ///< The evolution paths: fading sums of the mean's recent moves,
    Eigen::VectorXd m_covariancePath; ///< with and without the covariance taken out.
    Eigen::MatrixXd m_covariance;     ///< One column, in the diagonal form.

    Eigen::MatrixXd m_normals; ///< The last samples, as drawn,
    Eigen::MatrixXd m_offsets; ///< and as shaped by the covariance.
};

} // namespace zoo
