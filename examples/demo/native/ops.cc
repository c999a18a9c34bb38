#include "controller/op.h"

class HeatOp : public controller::Op {
  void Run() const override {
    int ramp_speed = Attr<int>("ramp_speed");
    Heat(Attr<float>("target"), ramp_speed);
  }
};

class VentOp : public controller::Op {
  void Run() const override { Vent(Attr<int>("ramp_rate")); }
};

REGISTER_OP(heat, HeatOp);
REGISTER_OP(vent, VentOp);
