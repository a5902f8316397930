use crate::family::*;

#[derive(Default)]
pub struct MySubject;

impl Subject for MySubject {
    fn hello(&mut self, _: Profile, _: Vec<String>) -> Result<Greeting> {
        Ok(Greeting::Accept(Declaration { claims: vec!["all".into()], ..Declaration::default() }))
    }

    fn begin(&mut self, _: Arc<World>) -> Result<()> {
        Ok(())
    }

    fn echo(&mut self, args: Shapes, context: &mut Context) -> Result<Shapes> {
        context.mirror(args)
    }
}
